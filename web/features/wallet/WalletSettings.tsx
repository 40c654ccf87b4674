import { Badge, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnected } from '../../chain/connection.ts';
import { openDialog } from '../../data/dialogs.ts';
import { useUser } from '../../data/session.ts';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { shortAddress } from '../../ui/format.ts';
import { Panel } from '../../ui/Panel.tsx';

export function WalletSettings(): ReactNode {
  const wallets = useUser()?.wallets ?? [];
  const connected = useConnected()?.address;
  return (
    <Panel title="Wallets">
      <Text textStyle="sm" color="fg.muted" fontVariantNumeric="normal">
        A proven wallet has signed a message for this account. It can receive withdrawals and sign
        you in. A remembered one has only been connected.
      </Text>
      {wallets.length > 0 && (
        <Stack as="ul" gap="0" mt="3">
          {wallets.map(({ address, proven }) => (
            <Flex
              as="li"
              key={address}
              align="center"
              wrap="wrap"
              gap="2"
              py="2"
              borderTopWidth="1px"
            >
              <Text textStyle="sm" fontWeight="medium">
                {shortAddress(address)}
              </Text>
              <CopyButton
                iconOnly
                value={address}
                label={`Copy ${shortAddress(address)}`}
                me="auto"
              />
              {address === connected && <Badge colorPalette="brand">Connected</Badge>}
              <Badge colorPalette={proven ? 'yes' : 'gray'}>
                {proven && <ShieldCheck />}
                {proven ? 'Proven' : 'Remembered'}
              </Badge>
            </Flex>
          ))}
        </Stack>
      )}
      <Button mt="3" variant="outline" onClick={() => openDialog({ kind: 'wallet' })}>
        {connected ? 'Manage wallet' : 'Connect a wallet'}
      </Button>
    </Panel>
  );
}
