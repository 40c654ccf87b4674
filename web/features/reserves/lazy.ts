import { lazyComponent } from '../../ui/lazy.tsx';

export const ReservesPage = lazyComponent(
  async () => (await import('./ReservesPage.tsx')).ReservesPage,
);
