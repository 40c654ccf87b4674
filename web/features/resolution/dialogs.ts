import { lazyDialog } from '../../ui/lazyDialog.tsx';

export const RulingDialog = lazyDialog(
  async () => (await import('./RulingDialog.tsx')).RulingDialog,
);
