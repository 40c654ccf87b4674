import type { Connection } from 'mongoose';
import { derivedId } from '../../../platform/ids.ts';
import { storeDrawing } from '../../../platform/images/index.ts';
import type { NewMarket } from '../../markets/index.ts';
import { emblem, MOTIFS, tile } from './artwork.ts';

const EMBLEM_COUNT = 27;

/** Ids follow from the drawings, so markets can open while their pictures are being stored. */
const idOf = (svg: string): string => derivedId('demo-image', svg);

export function withPictures(market: NewMarket, index: number): NewMarket {
  const [, motif] = Object.entries(MOTIFS).find(([word]) => market.title.includes(word)) ?? [];
  const outcomes = market.outcomes.map((outcome, place, all) => ({
    ...outcome,
    ...(all.length > 2 && { imageId: idOf(emblem((4 * index + place) % EMBLEM_COUNT)) }),
  }));
  return { ...market, outcomes, ...(motif && { imageId: idOf(tile(...motif)) }) };
}

export async function storePictures(db: Connection): Promise<void> {
  const drawings = [
    ...Object.values(MOTIFS).map((motif) => tile(...motif)),
    ...Array.from({ length: EMBLEM_COUNT }, (_, number) => emblem(number)),
  ];
  for (const svg of drawings) await storeDrawing(db, idOf(svg), svg);
}
