import { describe, expect, test } from 'vitest';
import { accepted } from '../shared/errors.ts';
import { MAX_MAKERS_PER_ORDER } from '../shared/limits.ts';
import { abs } from '../shared/money.ts';
import { buy, exchange, micros, sell, sellAll, spend } from '../testing/naive-exchange.ts';
import { checkMarket, nextRelease, placeOrder, restoreMarket } from './index.ts';

describe('nothing worth under a cent rests', () => {
  test('a sale that small is refused if it would only rest, and fills if it can', () => {
    const venue = exchange();
    venue.place('a', buy(1, null));

    expect(venue.attempt('a', sell('0.000001', 0.6))).toMatchObject({
      refused: 'invalid',
      message: expect.stringContaining('must be worth $0.01'),
    });
    expect(venue.place('a', sell(0.001, 0.4)).order.status).toBe('filled');
    expect(venue.place('a', sell(0.02, 0.6)).order.status).toBe('open');
  });

  test('what a fill leaves of a maker is cancelled, and its cash returns', () => {
    const venue = exchange();
    venue.place('b', buy(20, null));
    venue.place('c', buy(20, null, { position: 'no' }));
    const maker = venue.place('a', buy(10, 0.5)).order;

    venue.place('b', sell(9.99, null));

    expect(maker).toMatchObject({ status: 'cancelled', cancelReason: 'dust', remaining: 0n });
    expect(venue.balance('reserved:a')).toBe(0n);
    expect(checkMarket(venue.market)).toEqual([]);
  });

  test('so is what it leaves of a taker', () => {
    const venue = exchange();
    venue.place('a', buy(10, 0.5, { position: 'no' }));

    const { order } = venue.place('b', buy(10.01, 0.5));

    expect(order).toMatchObject({ cancelReason: 'dust', filledShares: micros(10) });
    expect(venue.market.restingShares).toBe(0n);
  });

  test('stored dust stands in no order’s way, and is due for release', () => {
    const venue = exchange();
    venue.place('a', buy(1, null));
    venue.place('a', sell(0.02, 0.501));
    const { core, holdings, orders } = venue.stored();
    const dust = Array.from({ length: 10_000 }, (_, n) => {
      return { ...orders[0]!, id: `dust-${n}`, serial: core.nextSerial++, remaining: 1n };
    });
    venue.market = restoreMarket(core, [{ ...holdings[0]!, reserved: 10_000n }], dust);
    expect(checkMarket(venue.market)).toEqual([]);

    const { order, effects } = venue.place('b', spend(100));

    expect([order.status, effects.orders.length]).toEqual(['filled', 1]);
    expect(nextRelease(venue.market)).toBe(0);
    expect(new Set(venue.release().orders.map((o) => o.cancelReason))).toEqual(new Set(['dust']));
    expect(nextRelease(venue.market)).toBeNull();
    expect(checkMarket(venue.market)).toEqual([]);
  });
});

describe.each([
  ['in its own book', [0.5, 0.5], buy(1, 0.65)],
  ['on another outcome', [0.25, 0.5, 0.25], buy(1, 0.68, { outcome: 1, position: 'no' })],
])('with more orders %s than one step may fill', (_, prices, brick) => {
  function walled() {
    const venue = exchange(10_000, prices);
    venue.place('a', buy(9_000, null));
    for (let n = 0; n < 4_500; n++) venue.place(`m${n % 5}`, brick);
    return venue;
  }

  test('an order takes what it can, and rests nothing across the book', () => {
    const venue = walled();
    const terms = sell(9_000, 0.01);
    const quote = accepted(venue.quote('a', terms));
    expect(venue.attempt('a', { ...terms, timeInForce: 'fok' })).toMatchObject({
      refused: 'not_fillable',
    });

    const { order, effects } = venue.place('a', terms);

    expect(order).toMatchObject({ cancelReason: 'fill_limit', filledShares: quote.shares });
    expect(effects.orders.length - 1).toBeLessThanOrEqual(MAX_MAKERS_PER_ORDER);
    expect(effects.orders.length).toBeGreaterThan(MAX_MAKERS_PER_ORDER - 5);
    expect(checkMarket(venue.market)).toEqual([]);
  });

  test('selling everything is quoted and bounded whole, and its steps bring that much', () => {
    const venue = walled();
    const quote = accepted(venue.quote('a', sellAll()));
    const average = (quote.amount * micros(1)) / quote.shares;
    expect(quote.shares).toBe(micros(9_000));
    expect(venue.attempt('a', sellAll({ worstAveragePrice: average + 10n }))).toMatchObject({
      refused: 'price_moved',
    });

    const request = venue.request('a', sellAll({ worstAveragePrice: average - 10n }));
    const first = venue.place('a', request).order;
    const { order } = accepted(placeOrder(venue.market, request, 0n, venue.now, first));

    expect(first.cancelReason).toBe('fill_limit');
    expect(order).toMatchObject({ status: 'filled', filledShares: quote.shares });
    expect(abs(order.filledAmount - quote.amount)).toBeLessThan(10n);
    expect(checkMarket(venue.market)).toEqual([]);
  });
});
