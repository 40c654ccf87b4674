import { MIN_LIQUIDITY } from '#shared/limits';
import type { Coin } from '#shared/markets/coins';
import { endProblem } from '#shared/markets/price-markets';
import { toDecimal, type Micros } from '#shared/money';
import type { NewPriceMarket } from '../../../data/queries/prices.ts';
import { readAmount, readCents, readPositive } from '../../../ui/forms/amount.ts';
import { formatShortDollars } from '../../../ui/text/format.ts';
import { readEndDate } from '../endDate.ts';

/** As typed. */
export interface PriceDraft {
  id: string;
  coin: Coin;
  threshold: string;
  date: string;
  time: string;
  chance: string;
  liquidity: string;
}

interface ParsedPriceDraft {
  /** Once the draft has no problem. */
  market?: NewPriceMarket;
  threshold: number | undefined;
  end: Date | undefined;
  liquidity: Micros;
  problems: Partial<Record<'threshold' | 'end' | 'chance' | 'liquidity', string>>;
}

export function readPriceDraft(draft: PriceDraft, now: number): ParsedPriceDraft {
  const price = readPositive(draft.threshold, 'The price');
  const chance = readCents(draft.chance).value;
  const { value: liquidity = 0n, error } = readAmount(draft.liquidity, 'Liquidity');
  const end = readEndDate(draft);
  const problems = {
    threshold: price.error ?? (price.value ? undefined : 'Enter the price to beat.'),
    end: end ? endProblem(end.getTime(), now) : 'Choose a date and a time.',
    chance: chance ? undefined : 'Enter a chance from 0.1% to 99.9%, in steps of 0.1.',
    liquidity:
      error ??
      (liquidity < MIN_LIQUIDITY
        ? `Put in at least ${formatShortDollars(MIN_LIQUIDITY)}.`
        : undefined),
  };
  const threshold = price.value ? toDecimal(price.value) : undefined;
  const parsed = { threshold: threshold ? Number(threshold) : undefined, end, liquidity, problems };
  if (!threshold || !chance || !end || Object.values(problems).some(Boolean)) return parsed;

  const { id, coin } = draft;
  const pool = { probability: toDecimal(chance), liquidity: toDecimal(liquidity) };
  return { ...parsed, market: { id, coin, threshold, endDate: end.toISOString(), ...pool } };
}
