import { Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useUser } from '../../data/session/session.ts';
import { BalanceBadge } from './BalanceBadge.tsx';
import { CashCard } from './CashCard.tsx';
import { WalletButton } from './WalletButton.tsx';

/** The body of the mobile menu's "Wallet & Balance". */
export function WalletMenuSection(): ReactNode {
  return (
    <Stack gap="2">
      {useUser() && <CashCard />}
      <BalanceBadge />
      <WalletButton />
    </Stack>
  );
}
