import { Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { UserView, WithdrawalView } from '#shared/views';
import { useConnected } from '../../../chain/connection.ts';
import { useIsOffline } from '../../../data/api/connection.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { ProofPrompt, WalletChoices } from '../../wallet/index.ts';
import { WithdrawalStatus } from './WithdrawalStatus.tsx';
import { WithdrawForm } from './WithdrawForm.tsx';

export function WithdrawDialog({ open, user }: { open: boolean; user: UserView }): ReactNode {
  const connected = useConnected();
  const isOffline = useIsOffline();
  const [accepted, setAccepted] = useState<WithdrawalView | null>(null);
  const proven = user.wallets.filter((wallet) => wallet.proven);

  function body(): ReactNode {
    if (accepted) return <WithdrawalStatus accepted={accepted} />;
    if (proven.length > 0)
      return (
        <WithdrawForm
          proven={proven}
          needsCode={Boolean(user.twoFactor)}
          onAccepted={setAccepted}
        />
      );
    if (isOffline) return <NeedsConnection action="Withdrawing" />;
    return (
      <Stack gap="3">
        <Text fontVariantNumeric="normal">
          Withdrawals go only to a wallet that you have proven to be yours.
        </Text>
        {connected ? <ProofPrompt user={user} connected={connected} /> : <WalletChoices />}
      </Stack>
    );
  }

  return (
    <Sheet
      open={open}
      onClose={closeDialog}
      title="Withdraw"
      description="Paid in USDC, with no fee."
    >
      {body()}
    </Sheet>
  );
}
