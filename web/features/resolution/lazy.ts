import { lazyDialog } from '../../ui/lazy.tsx';

export const RulingDialog = lazyDialog(
  async () => (await import('./RulingDialog.tsx')).RulingDialog,
);

export const ProposeDialog = lazyDialog(
  async () => (await import('./ProposeDialog.tsx')).ProposeDialog,
);

export const DisputeDialog = lazyDialog(
  async () => (await import('./DisputeDialog.tsx')).DisputeDialog,
);
