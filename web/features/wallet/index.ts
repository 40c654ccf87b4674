// In the first page's script: nothing here may import a dialog or Solana code but lazily.
export { BalanceBadge } from './BalanceBadge.tsx';
export { CashBalance } from './CashBalance.tsx';
export { FaucetButton } from './connect/FaucetButton.tsx';
export { ProofPrompt } from './connect/ProofPrompt.tsx';
export { SignInPrompt } from './connect/SignInPrompt.tsx';
export { WalletChoices } from './connect/WalletChoices.tsx';
export { ExplorerLink } from './ExplorerLink.tsx';
export { PhantomSignIn } from './PhantomSignIn.tsx';
export { formatExactUsdc, formatUsdc } from './usdc.ts';
export { UsdcBalance } from './UsdcBalance.tsx';
export { WalletButton } from './WalletButton.tsx';
export { WalletMenuSection } from './WalletMenuSection.tsx';
