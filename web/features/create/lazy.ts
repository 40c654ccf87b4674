import { lazyComponent } from '../../ui/lazy.tsx';

export const CreatePage = lazyComponent(async () => (await import('./CreatePage.tsx')).CreatePage);
export const RecurringConsole = lazyComponent(
  async () => (await import('./recurring/RecurringConsole.tsx')).RecurringConsole,
);
