export { BetButtons } from './BetButton.tsx';
export { MarketGrid, MarketGridSkeleton } from './MarketGrid.tsx';
