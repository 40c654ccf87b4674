import { lazyComponent } from '../../ui/lazy.tsx';

export const ConsolePage = lazyComponent(
  async () => (await import('./ConsolePage.tsx')).ConsolePage,
);

export const WaitingCount = lazyComponent(
  async () => (await import('./WaitingCount.tsx')).WaitingCount,
);
