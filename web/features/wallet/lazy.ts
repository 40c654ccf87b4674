import { lazyComponent } from '../../ui/lazy.tsx';

export const WalletDialog = lazyComponent(
  async () => (await import('./connect/WalletDialog.tsx')).WalletDialog,
);
