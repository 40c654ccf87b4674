import { lazyComponent } from '../../ui/lazy.tsx';

export const AddressForm = lazyComponent(
  async () => (await import('./withdraw/AddressForm.tsx')).AddressForm,
);
export const DepositDialog = lazyComponent(
  async () => (await import('./deposit/DepositDialog.tsx')).DepositDialog,
);
export const RecoveryDialog = lazyComponent(
  async () => (await import('./payments/RecoveryDialog.tsx')).RecoveryDialog,
);
export const WithdrawDialog = lazyComponent(
  async () => (await import('./withdraw/WithdrawDialog.tsx')).WithdrawDialog,
);
export const ReturnToOrder = lazyComponent(
  async () => (await import('./deposit/ReturnToOrder.tsx')).ReturnToOrder,
);
