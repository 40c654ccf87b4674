import { lazyComponent, lazyDialog } from '../../ui/lazy.tsx';

export const SharedCardPage = lazyComponent(
  async () => (await import('./SharedCardPage.tsx')).SharedCardPage,
);
export const MarketSheet = lazyDialog(async () => (await import('./MarketSheet.tsx')).MarketSheet);
export const PositionSheet = lazyDialog(
  async () => (await import('./PositionSheet.tsx')).PositionSheet,
);
