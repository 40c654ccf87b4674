// Every feed's pools come out of the same house, under one cap and one daily limit.
import type { Opening } from '../../engine/index.ts';
import { transitions, type ExchangeDraft, type ExchangeNeeds } from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import type { HouseLimits } from '../../platform/config/settings.ts';
import type { Micros } from '../../shared/money.ts';
import type { Deps } from '../deps.ts';
import { FEE_RATE_ROW, openingFeeTerms } from '../fees/index.ts';
import { countSpending, spendable, spendingNeeds } from '../house/index.ts';
import { ensureHouseUser, HOUSE_ID } from '../identity/index.ts';
import { readHouse, stakeFromFaucet, stateOf, withDefaults } from './scores/house.ts';
import { house } from './scores/tables.ts';

export interface Funding {
  /** How much of all that the house has staked is known to be out of pools again. */
  returned: Micros;
  limits: HouseLimits;
  /** The size of a pool, from the one that operators have set. */
  sizeOf: (poolSize: Micros) => Micros;
}

/** Undefined when the house cannot fund one more such pool. */
export async function prepareFunding(
  deps: Deps,
  sizeOf: Funding['sizeOf'] = (poolSize) => poolSize,
): Promise<Funding | undefined> {
  await ensureHouseUser(deps);
  await stakeFromFaucet(deps);
  const funds = await readHouse(deps);
  if (stateOf({ ...funds, poolSize: sizeOf(funds.poolSize) }) !== 'ready') return undefined;
  return { returned: funds.staked - funds.inPools, limits: deps.settings.houseLimits, sizeOf };
}

export function housePoolNeeds(marketId: string, rows: ExchangeNeeds['rows'] = []): ExchangeNeeds {
  const spending = spendingNeeds('pools');
  return {
    balances: spending.balances,
    markets: [marketId],
    rows: [...spending.rows, rowKey(house, HOUSE_ID), FEE_RATE_ROW, ...rows],
  };
}

/** Answers whether the market opened. */
export function openHousePool(
  draft: ExchangeDraft,
  { returned, limits, sizeOf }: Funding,
  opening: Omit<Opening, 'providerId' | 'liquidity' | 'feeTerms'>,
  listing: Parameters<typeof transitions.open>[2],
): boolean {
  const { poolSize, cap, staked } = withDefaults(draft.get(house, HOUSE_ID));
  const liquidity = sizeOf(poolSize);
  if (staked - returned + liquidity > cap) return false;
  if (liquidity > spendable(draft, limits, 'pools')) return false;

  const pool = { providerId: HOUSE_ID, liquidity, feeTerms: openingFeeTerms(draft) };
  if (transitions.open(draft, { ...opening, ...pool }, listing)) return false;
  draft.update(house, HOUSE_ID, { staked: staked + liquidity });
  countSpending(draft, 'pools', liquidity);
  return true;
}
