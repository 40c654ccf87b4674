import { lazyComponent } from '../../ui/lazy.tsx';

export const MarketPage = lazyComponent(async () => (await import('./MarketPage.tsx')).MarketPage);
