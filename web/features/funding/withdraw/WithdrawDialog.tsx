import { Button, Stack, Text } from '@chakra-ui/react';
import { Landmark } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { SavedAddressView, UserView, WithdrawalView } from '#shared/views';
import { useConnected } from '../../../chain/connection.ts';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useData } from '../../../data/cache/useData.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { savedAddressesQuery } from '../../../data/queries/savedAddresses.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { ProofPrompt, WalletChoices } from '../../wallet/index.ts';
import { AddressForm } from './AddressForm.tsx';
import { WithdrawalStatus } from './WithdrawalStatus.tsx';
import { WithdrawForm } from './WithdrawForm.tsx';

export function WithdrawDialog({ open, user }: { open: boolean; user: UserView }): ReactNode {
  const connected = useConnected();
  const isOffline = useIsOffline();
  const addresses = useData(savedAddressesQuery);
  const [accepted, setAccepted] = useState<WithdrawalView | null>(null);
  const [isAdding, setAdding] = useState(false);
  const [added, setAdded] = useState<string>();
  const proven = user.wallets.filter((wallet) => wallet.proven);
  const saved = addresses.data ?? [];

  function onSaved({ address }: SavedAddressView): void {
    setAdded(address);
    setAdding(false);
  }

  const nowhere = (): ReactNode => (
    <Stack gap="3">
      <Text fontVariantNumeric="normal">
        Withdrawals go only to a wallet that you have proven, or an address that you have saved.
      </Text>
      {connected ? <ProofPrompt user={user} connected={connected} /> : <WalletChoices />}
      <Button variant="outline" onClick={() => setAdding(true)}>
        <Landmark /> Add an exchange or other address
      </Button>
    </Stack>
  );

  function body(): ReactNode {
    if (accepted) return <WithdrawalStatus accepted={accepted} />;
    if (isAdding) {
      return (
        <Stack gap="2">
          <AddressForm onSaved={onSaved} />
          <Button size="lg" variant="ghost" onClick={() => setAdding(false)}>
            Back
          </Button>
        </Stack>
      );
    }
    if (proven.length + saved.length > 0) {
      return (
        <WithdrawForm
          {...{ proven, saved }}
          preferred={added}
          onAddAddress={() => setAdding(true)}
          onAccepted={setAccepted}
        />
      );
    }
    if (isOffline) return <NeedsConnection action="Withdrawing" />;
    return (
      <Loaded query={addresses} what="your saved addresses">
        {nowhere}
      </Loaded>
    );
  }

  return (
    <Sheet
      open={open}
      onClose={closeDialog}
      title="Withdraw"
      description={isAdding ? 'Add an address to withdraw to.' : 'Paid in USDC on Solana.'}
    >
      {body()}
    </Sheet>
  );
}
