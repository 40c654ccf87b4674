import { lazyComponent } from '../../ui/lazy.tsx';

export const ConsolePage = lazyComponent(
  async () => (await import('./ConsolePage.tsx')).ConsolePage,
);
