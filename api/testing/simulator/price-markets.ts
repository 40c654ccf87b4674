// The price feed, with periods of seconds, and sources that are late, lack a price or differ.
import { createAboveMarket } from '../../features/feeds/prices/above.ts';
import { openUpOrDown } from '../../features/feeds/prices/opening.ts';
import { recordFigures } from '../../features/feeds/prices/results.ts';
import { priceMarkets } from '../../features/feeds/prices/tables.ts';
import { unread } from '../../features/feeds/prices/verdict.ts';
import { fundHouse } from '../../features/feeds/scores/house.ts';
import { HOUSE_CASH } from '../../features/house/index.ts';
import { MIN_LIQUIDITY } from '../../shared/limits.ts';
import { ONE } from '../../shared/money.ts';
import { HOUR, MINUTE } from '../../shared/time.ts';
import type { Action } from './world.ts';

export const openPeriod: Action = (world, operator) => {
  const { chance, now } = world.scene;
  const startsAt = now + chance.between(1_000, 8_000);
  const endsAt = startsAt + chance.between(3_000, 20_000);
  const terms = { coin: 'BTC', kind: 'hourly', startsAt, endsAt, simulated: true } as const;
  const [size, fundingId] = [chance.amount(MIN_LIQUIDITY, 100n * ONE), world.newId()];
  const funding = { returned: 0n, limits: world.settings.houseLimits, sizeOf: () => size };
  const isShort = world.tables.balance(HOUSE_CASH) < size;
  world.client.send({
    kind: 'up or down',
    async handle({ ledger }) {
      if (isShort) await ledger.submit(fundHouse(operator.id, fundingId, size));
      await ledger.submit(openUpOrDown(terms, funding));
      return null;
    },
  });
};

export const createAbove: Action = (world, trader) => {
  const { chance, now } = world.scene;
  const market = {
    id: world.newId(),
    coin: 'BTC',
    threshold: 100n * ONE,
    endDate: new Date(now - (now % MINUTE) + HOUR),
    probability: ONE / 4n,
    liquidity: chance.amount(MIN_LIQUIDITY, 300n * ONE),
  } as const;
  const command = createAboveMarket(trader.id, market, {
    priceCoins: ['BTC'],
    priceSourceUrls: null,
  });
  world.client.send({
    kind: 'above',
    id: market.id,
    handle: ({ ledger }) => ledger.submit(command),
  });
};

/** Two looks may tell different things, and only the first to arrive may count. */
export const readSources: Action = (world) => {
  const { chance, now } = world.scene;
  const due = world.tables.all(priceMarkets).filter(({ awaits }) => (awaits ?? Infinity) <= now);
  for (const { _id, terms, figures } of due) {
    const usual = { start: chance.between(99, 101), end: chance.between(99, 101) };
    const read = figures.map((own) => {
      const told = unread(terms, own).filter(([, time]) => time <= now && chance.of(0.9));
      const readings = told.map(([which, minute]) => {
        const price = chance.of(0.9) ? usual[which] : chance.between(99, 101);
        return [
          which,
          chance.of(0.03) ? { missing: 'it had no trade' } : { price, minute },
        ] as const;
      });
      return Object.fromEntries(readings);
    });
    const command = recordFigures(_id, read, chance.below(5));
    world.client.send({ kind: 'price readings', handle: ({ ledger }) => ledger.submit(command) });
  }
};
