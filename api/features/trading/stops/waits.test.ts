import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { MarketRow } from '../../../exchange/index.ts';
import { CENT, ONE } from '../../../shared/money.ts';
import type { StopRow } from './tables.ts';
import { Waits } from './waits.ts';

const HOLD = 60;
const pricesAt = (cents: number) => [BigInt(cents) * CENT, ONE - BigInt(cents) * CENT];
const stop = {
  _id: 'stop',
  marketId: 'market',
  status: 'open',
  kind: 'stop_loss',
  outcome: 0,
  position: 'yes',
  triggerPrice: 40n * CENT,
} as StopRow;

test('a stop is due when no price of the last minute broke it, however the looks fall', () => {
  const move = fc.record({
    after: fc.integer({ min: 0, max: 40 }),
    cents: fc.constantFrom(30, 39, 40, 40, 41),
    isLookedAt: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(move, { maxLength: 12 }), fc.nat(90), (script, quiet) => {
      const waits = new Waits(HOLD, 0);
      waits.track(stop, { prices: pricesAt(50), pricedAt: 0, seq: 0 } as MarketRow);
      let at = 0;
      /** When the price last stood above the trigger. Endless while it does. */
      let lastAbove = Infinity;
      const unseen = [];
      for (const [seq, { after, cents, isLookedAt }] of script.entries()) {
        at += after;
        lastAbove = cents > 40 ? Infinity : Math.min(lastAbove, at);
        unseen.push({ at, seq, prices: pricesAt(cents), status: 'active' as const });
        if (isLookedAt) waits.follow('market', unseen.splice(0));
      }
      waits.follow('market', unseen);
      const now = at + quiet;
      expect(waits.due(now)).toHaveLength(now - lastAbove >= HOLD ? 1 : 0);
    }),
    { seed: 8, numRuns: 500 },
  );
});
