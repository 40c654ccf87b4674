import type { Connection } from 'mongoose';
import { derivedId } from '../../../../platform/ids.ts';
import { storeImage } from '../../../../platform/images/index.ts';
import { imageUrl } from '../../../../shared/images.ts';
import { TEAM_SIDES } from '../../../../shared/markets/sports.ts';
import type { GameReport } from '../sources/report.ts';
import { crests } from './tables.ts';

export const crestIdOf = (logo: string): string => derivedId('crest', logo);

export function logosIn(games: Pick<GameReport, 'away' | 'home'>[]): string[] {
  return [...new Set(games.flatMap((game) => TEAM_SIDES.flatMap((side) => game[side].logo ?? [])))];
}

/** Where a browser finds each of these logos that has been stored. */
export async function crestUrls(db: Connection, logos: string[]): Promise<Map<string, string>> {
  if (logos.length === 0) return new Map();
  const rows = await crests(db)
    .find({ _id: { $in: logos.map(crestIdOf) } })
    .lean();
  const imageIds = new Map(rows.map(({ _id, imageId }) => [_id, imageId]));
  return new Map(
    logos.flatMap((logo) => {
      const imageId = imageIds.get(crestIdOf(logo));
      return imageId ? [[logo, imageUrl(imageId)] as const] : [];
    }),
  );
}

/** The tile is opaque, so that it looks the same in either mode. */
export async function storeCrest(db: Connection, logo: string, tile: Buffer): Promise<void> {
  const imageId = await storeImage(db, tile, { shape: 'square' });
  await crests(db).updateOne(
    { _id: crestIdOf(logo) },
    { imageId, retryAt: null },
    { upsert: true },
  );
}
