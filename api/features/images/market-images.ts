import type { Connection } from 'mongoose';
import type { z } from 'zod';
import {
  creatorOf,
  currentMarket,
  findOutcome,
  imageAt,
  markets,
  marketCommand,
  transitions,
  type ExchangeCommand,
  type ImageChange,
  type MarketRow,
} from '../../exchange/index.ts';
import { claimUploads, deleteImage } from '../../platform/images/index.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { accepted, HunchError, invalidField, refuse, type Refusal } from '../../shared/errors.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { isOperator } from '../identity/index.ts';
import { asCreator } from '../markets/index.ts';

type Request = z.output<typeof endpoints.setMarketImages.input>;

/** Which of these images a market shows. */
export async function shownByMarkets(db: Connection, ids: string[]): Promise<string[]> {
  const found = await Promise.all(
    (['imageId', 'outcomeImageIds'] as const).map((field) =>
      markets.model(db).distinct(field, { [field]: { $in: ids } }),
    ),
  );
  const shown = new Set<unknown>(found.flat());
  return ids.filter((id) => shown.has(id));
}

/**
 * Pictures are fixed with the wording, since traders go by them. Only the market's first picture
 * may come later: it names no outcome. One that an operator removed is null, and so not the first.
 */
function creatorRefusal(row: MarketRow, changes: ImageChange[]): Refusal | undefined {
  if (row.status === 'active' && !row.rulesLocked) return undefined;
  const isAllowed = ({ outcome, imageId }: ImageChange): boolean =>
    imageId === imageAt(row, outcome) || (outcome === null && row.imageId === undefined);
  if (changes.every(isAllowed)) return undefined;
  return refuse(
    'rules_locked',
    'Traders may have gone by these pictures, so only an operator can change them.',
  );
}

function changeAsCreator(
  id: string,
  marketId: string,
  changes: ImageChange[],
): ExchangeCommand<null> {
  return asCreator('set_images', id, marketId, (market, by) => {
    const refusal = creatorRefusal(market.row, changes);
    if (!refusal) transitions.setImages(market, changes, by);
    return refusal;
  });
}

function changeAsOperator(
  operatorId: string,
  { marketId, reason }: { marketId: string; reason: string },
  changes: ImageChange[],
): ExchangeCommand<null> {
  const command = marketCommand('set_images', marketId, (market) => {
    transitions.setImages(market, changes, { role: 'operator', authorId: operatorId, reason });
    return undefined;
  });
  return asOperator(operatorId, { action: 'set_images', target: marketId, reason }, command);
}

export async function changeImages(deps: Deps, userId: string, request: Request): Promise<void> {
  const { db, ledger } = deps;
  const { marketId, reason } = request;
  const [market, operates] = await Promise.all([
    currentMarket(deps, marketId),
    isOperator(db, userId),
  ]);
  const isAsOperator = operates && reason !== undefined;
  if (!isAsOperator && creatorOf(market) !== userId) {
    throw operates
      ? invalidField('reason', 'Give a reason for the change. Everyone can read it.')
      : new HunchError('forbidden', "Only a market's creator can change its pictures.");
  }
  const changes = request.images.map(({ outcome, imageId }) => ({
    outcome: outcome === undefined ? null : accepted(findOutcome(market, outcome)),
    imageId,
  }));
  if (new Set(changes.map(({ outcome }) => outcome)).size < changes.length) {
    throw invalidField('images', 'Name the market, and each outcome, at most once.');
  }
  const added = changes.map(({ imageId }) => imageId);
  await claimUploads(db, userId, added, deps.now());
  if (!isAsOperator) {
    await ledger.submit(changeAsCreator(userId, marketId, changes));
    return;
  }

  await ledger.submit(changeAsOperator(userId, { marketId, reason }, changes));
  // What an operator takes down may be unlawful, so its address stops answering at once.
  const removed = changes.flatMap(({ outcome }) => imageAt(market, outcome) ?? []);
  const stillShown = await shownByMarkets(db, removed);
  const unused = removed.filter((id) => !stillShown.includes(id));
  await Promise.all(unused.map((id) => deleteImage(db, id)));
}
