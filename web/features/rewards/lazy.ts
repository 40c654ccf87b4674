import { lazyComponent } from '../../ui/lazy.tsx';

export const RewardsPage = lazyComponent(
  async () => (await import('./RewardsPage.tsx')).RewardsPage,
);
