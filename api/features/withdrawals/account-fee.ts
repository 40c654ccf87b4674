// Opening a payee's USDC account costs the treasury rent, which the payee can take by closing it.
// So the trader pays for it, it happens once, and it can use only a part of the spare SOL.
import { ACCOUNT_SIZE } from '@solana/spl-token';
import { LAMPORTS_PER_SOL } from '@solana/web3.js';
import { isRefusal, refuse, type Refusal } from '../../shared/errors.ts';
import type { Micros } from '../../shared/money.ts';
import { DAY } from '../../shared/time.ts';
import { inspectPayee } from '../../solana/index.ts';
import { isOwnAddress } from '../custody/index.ts';
import type { Deps } from '../deps.ts';
import { findSavedAddress } from '../identity/index.ts';
import { withdrawals } from './tables.ts';
import { readHealth } from './treasury-health.ts';

/** More than the level at which operators are warned, so that no opening brings that about. */
const KEPT_FOR_PAYOUTS = LAMPORTS_PER_SOL / 40;
/** Of the SOL above that. */
const DAILY_PART = 1 / 10;

const WITH_FEE = { accountFee: { $exists: true } } as const;
const OPENED = { ...WITH_FEE, status: 'completed', 'attempt.opensAccount': true } as const;

function noAccount(why = ''): Refusal {
  const message = `This wallet has no USDC account${why}. Send it any amount of USDC, then try again`;
  return refuse('no_token_account', message);
}

/** Refuses Hunch's own addresses too: a payout to one would never leave. */
export async function inspectAddress(deps: Deps, address: string): ReturnType<typeof inspectPayee> {
  if (!(await isOwnAddress(deps, address))) return inspectPayee(deps.chain, address);
  return refuse('invalid', "This is one of this site's own addresses, which only take deposits");
}

/** One that is pending counts however old it is, or held ones could pile up and be paid at once. */
async function isWithinBudget(deps: Deps): Promise<boolean> {
  const today = { $gt: deps.now() - DAY };
  const [{ lamports, lowOnSol }, rent, used] = await Promise.all([
    readHealth(deps),
    deps.chain.rpc.rentExemption(ACCOUNT_SIZE),
    withdrawals.model(deps.db).countDocuments({
      $or: [
        { ...WITH_FEE, status: 'pending' },
        { ...OPENED, createdAt: today },
        { ...OPENED, releasedAt: today },
      ],
    }),
  ]);
  return !lowOnSol && (used + 1) * rent <= (lamports - KEPT_FOR_PAYOUTS) * DAILY_PART;
}

/** What a withdrawal to this address costs on top of its amount, or why it cannot be paid. */
export async function accountFeeFor(
  deps: Deps,
  accountId: string,
  walletAddress: string,
): Promise<Micros | Refusal> {
  const { db, settings } = deps;
  const payee = await inspectAddress(deps, walletAddress);
  if (isRefusal(payee)) return payee;
  if (payee.hasUsdcAccount) return 0n;

  const fee = settings.tokenAccountFee;
  if (fee === null || !(await findSavedAddress(db, accountId, walletAddress))) return noAccount();
  const own = withdrawals.model(db);
  if (await own.exists({ ...OPENED, accountId, walletAddress })) {
    return noAccount(', and this site opens one only once');
  }
  // A held withdrawal can be cancelled at no cost, so one account must not fill the budget with them.
  if (await own.exists({ ...WITH_FEE, accountId, status: 'pending' })) {
    return noAccount(', and a withdrawal of yours that opens one is still pending');
  }
  return (await isWithinBudget(deps)) ? fee : noAccount(', and this site can open no more today');
}
