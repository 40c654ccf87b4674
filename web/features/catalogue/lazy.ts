import { lazyComponent } from '../../ui/lazy.tsx';

export const ImportConsole = lazyComponent(
  async () => (await import('./import/ImportConsole.tsx')).ImportConsole,
);
export const CategoriesConsole = lazyComponent(
  async () => (await import('./categories/CategoriesConsole.tsx')).CategoriesConsole,
);
