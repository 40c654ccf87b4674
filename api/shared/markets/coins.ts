/** Both exchanges trade each against the dollar. A thin coin is left out, as one trader can move it. */
export const COIN_NAMES = {
  BTC: 'Bitcoin',
  ETH: 'Ethereum',
  SOL: 'Solana',
  XRP: 'XRP',
  DOGE: 'Dogecoin',
  ADA: 'Cardano',
  LINK: 'Chainlink',
  LTC: 'Litecoin',
} as const;

export type Coin = keyof typeof COIN_NAMES;
export const COINS = Object.keys(COIN_NAMES) as Coin[];

const COIN_DOLLARS = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 8,
});

/** With every digit, since the last may decide a market. A coin's price is compared, never paid. */
export const formatCoinPrice = (price: number): string => COIN_DOLLARS.format(price);
