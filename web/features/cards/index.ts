export { BetButton, BetButtons } from './BetButton.tsx';
export { MarketCard } from './MarketCard.tsx';
export { MarketGrid, MarketGridSkeleton } from './MarketGrid.tsx';
