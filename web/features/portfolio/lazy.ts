import { lazyComponent } from '../../ui/lazy.tsx';

export const PortfolioPage = lazyComponent(
  async () => (await import('./PortfolioPage.tsx')).PortfolioPage,
);
