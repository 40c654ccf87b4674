import { Badge, Box, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { ShieldCheck, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { disconnectWallet, useConnected, type Connected } from '../../../chain/connection.ts';
import { walletName } from '../../../chain/wallet.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { useSite } from '../../../data/queries/site.ts';
import { useUser } from '../../../data/session/session.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { shortAddress } from '../../../ui/text/format.ts';
import { CashCard } from '../CashCard.tsx';
import { ExplorerLink } from '../ExplorerLink.tsx';
import { RefreshBalance } from '../RefreshBalance.tsx';
import { UsdcBalance } from '../UsdcBalance.tsx';
import { WalletIcon } from './Choice.tsx';
import { Diagnostics } from './Diagnostics.tsx';
import { FaucetButton } from './FaucetButton.tsx';
import { isProven } from './proof.ts';
import { ProofPrompt } from './ProofPrompt.tsx';
import { SignInPrompt } from './SignInPrompt.tsx';
import { WalletChoices } from './WalletChoices.tsx';

function WalletCard({ user, connected }: { user: UserView; connected: Connected }): ReactNode {
  const { address, wallet } = connected;
  const isPractice = useSite().data?.cluster === 'localnet';
  return (
    <Box p="4" borderWidth="1px" borderRadius="panel">
      <Flex align="center" gap="3">
        <WalletIcon kind={wallet.kind} icon={wallet.icon} />
        <Box flex="1" minW="0">
          <Flex align="center" wrap="wrap" columnGap="2">
            <Text fontWeight="semibold">{walletName(wallet.kind)}</Text>
            {isProven(user, address) && (
              <Badge size="sm" colorPalette="yes">
                <ShieldCheck /> Proven
              </Badge>
            )}
          </Flex>
          <Text color="fg.muted">{shortAddress(address)}</Text>
        </Box>
        <CopyButton iconOnly value={address} label="Copy address" me="-2" />
      </Flex>
      <Text textStyle="label" mt="4">
        In this wallet
      </Text>
      <Flex align="center" justify="space-between">
        <Text textStyle="2xl" fontWeight="semibold">
          <UsdcBalance />
        </Text>
        <RefreshBalance me="-2" />
      </Flex>
      <Flex wrap="wrap" gap="2" mt="3" css={{ '& > *': { flex: 1 } }}>
        {isPractice && <FaucetButton address={address} variant="subtle" colorPalette="brand" />}
        <ExplorerLink kind="address" id={address} />
        <Button size="sm" variant="outline" onClick={() => void disconnectWallet(connected)}>
          <Unplug /> Disconnect
        </Button>
      </Flex>
    </Box>
  );
}

export function WalletDialog(props: { open: boolean; diagnostics: boolean }): ReactNode {
  const user = useUser();
  const connected = useConnected();
  const sheet = { open: props.open, onClose: closeDialog };

  if (!user || !connected) {
    return (
      <Sheet {...sheet} title="Connect Wallet" description="Bet and withdraw in USDC.">
        <Stack gap="3">
          {!user && <SignInPrompt purpose="connect a wallet" next={{ kind: 'wallet' }} />}
          <WalletChoices />
        </Stack>
      </Sheet>
    );
  }
  return (
    <Sheet {...sheet} title="Wallet Connected">
      <Stack gap="3">
        <WalletCard user={user} connected={connected} />
        <ProofPrompt user={user} connected={connected} />
        <CashCard />
        <Box my="-2">
          <Diagnostics address={connected.address} startsOpen={props.diagnostics} />
        </Box>
      </Stack>
    </Sheet>
  );
}
