// In the first page's script: nothing here may import a dialog or Solana code but lazily.
export { BalanceBadge } from './BalanceBadge.tsx';
export { PhantomSignIn } from './PhantomSignIn.tsx';
export { WalletButton } from './WalletButton.tsx';
export { WalletDialogs } from './WalletDialogs.tsx';
export { WalletMenuSection } from './WalletMenuSection.tsx';
