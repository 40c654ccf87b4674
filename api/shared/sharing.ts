export const CARD_SIZE = { width: 1200, height: 630 } as const;
export const MAX_SHARES_PER_ACCOUNT = 500;

export const marketCardUrl = (marketId: string): string => `/api/markets/${marketId}/card.png`;
export const embedPath = (marketId: string): string => `/embed/${marketId}`;
export const sharePath = (token: string): string => `/shared/${token}`;
export const shareCardUrl = (token: string): string => `/api/shares/${token}/card.png`;
