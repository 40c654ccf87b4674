import type { TransactionType } from '#shared/markets/trading';
import type { TransactionView } from '#shared/views';

const NAMES: Record<TransactionType, string> = {
  deposit: 'Deposit',
  withdrawal: 'Withdrawal',
  account_fee: 'USDC account fee',
  buy: 'Buy',
  sell: 'Sell',
  merge: 'Yes and No redeemed',
  redemption: 'Redeemed',
  conversion: 'Received',
  payout: 'Payout',
  liquidity: 'Liquidity added',
  liquidity_return: 'Liquidity returned',
  fee_share: 'Fees earned',
  split: 'New outcome',
  reward: 'Maker reward',
  referral: 'Referral reward',
  credit: 'Credit from support',
  forfeit: 'Given up at closing',
};

export const transactionName = ({ type, refund }: TransactionView): string =>
  refund ? 'Refund' : NAMES[type];
