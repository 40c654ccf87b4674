import { Badge, Button, Text } from '@chakra-ui/react';
import { ShieldCheck, Wallet as WalletIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import type { Credentials } from '#shared/endpoints/accounts';
import type { UserView } from '#shared/views';
import { disconnectWallet, useConnected } from '../../../chain/connection.ts';
import { api } from '../../../data/api/client.ts';
import { refreshAccount } from '../../../data/cache/refresh.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { setUser } from '../../../data/session/session.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { formatDateTime, shortAddress } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { HeldWithdrawals } from '../../funding/index.ts';
import { ReauthenticationForm } from '../../reauthentication/index.ts';
import { SavedAddresses } from './SavedAddresses.tsx';
import { SheetButton } from './SheetButton.tsx';

type Wallet = UserView['wallets'][number];

function Removal({ wallet: { address, proven } }: { wallet: Wallet }): ReactNode {
  const connected = useConnected();
  const form = useForm();

  async function remove(credentials: Credentials): Promise<void> {
    const user = await api.call('POST /api/user/wallet/removal', {
      walletAddress: address,
      ...credentials,
    });
    // A wallet that stayed connected would be remembered again.
    if (connected?.address === address) await disconnectWallet(connected);
    await setUser(user);
    refreshAccount();
    toast.success({ title: 'Wallet removed' });
  }

  const request = {
    form,
    onSubmit: remove,
    submitLabel: 'Remove wallet',
    submitProps: { colorPalette: 'no' },
  };
  const named = (
    <Text fontFamily="mono" fontSize="xs" overflowWrap="anywhere">
      {address}
    </Text>
  );
  if (!proven) return <RequestForm {...request}>{named}</RequestForm>;
  return (
    <ReauthenticationForm firstFactorOnly {...request}>
      {named}
      <Prose>
        It will no longer sign you in, receive withdrawals or deposit by a plain transfer. A
        withdrawal to it that is on hold returns to your cash.
      </Prose>
    </ReauthenticationForm>
  );
}

function WalletRow({ wallet }: { wallet: Wallet }): ReactNode {
  const { address, proven, payableAt } = wallet;
  const short = shortAddress(address);
  const isConnected = useConnected()?.address === address;
  const name = (
    <>
      {short}
      <CopyButton iconOnly value={address} label={`Copy ${short}`} m="-2" />
      <Badge colorPalette={proven ? 'yes' : 'gray'}>
        {proven && <ShieldCheck />}
        {proven ? 'Proven' : 'Remembered'}
      </Badge>
      {isConnected && <Badge colorPalette="brand">Connected</Badge>}
    </>
  );
  return (
    <Row name={name} detail={payableAt && `New: can be paid from ${formatDateTime(payableAt)}`}>
      <SheetButton
        size="sm"
        label="Remove"
        aria-label={`Remove ${short}`}
        title="Remove this wallet?"
      >
        {() => <Removal wallet={wallet} />}
      </SheetButton>
    </Row>
  );
}

export function Wallets({ user: { wallets } }: { user: UserView }): ReactNode {
  const connect = (
    <Button size="sm" variant="outline" onClick={() => openDialog({ kind: 'wallet' })}>
      {useConnected() ? 'Manage wallet' : 'Connect a wallet'}
    </Button>
  );
  return (
    <>
      <HeldWithdrawals />
      <Panel title="Wallets" action={connect}>
        <Prose>
          A proven wallet has signed a message for this account. It can receive withdrawals and sign
          you in. A remembered one has only been connected.
        </Prose>
        {wallets.length === 0 ? (
          <EmptyState
            icon={WalletIcon}
            title="No wallets yet"
            description="Connect one and prove it, to withdraw to it."
            py="6"
          />
        ) : (
          <Rows>
            {wallets.map((wallet) => (
              <WalletRow key={wallet.address} wallet={wallet} />
            ))}
          </Rows>
        )}
      </Panel>
      <SavedAddresses />
    </>
  );
}
