import { Box, Button, type ButtonProps } from '@chakra-ui/react';
import { Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnection } from '../../chain/connection.ts';
import { openDialog } from '../../data/dialogs.ts';
import { shortAddress } from '../../ui/text/format.ts';

export function WalletButton(props: ButtonProps): ReactNode {
  const connection = useConnection();
  const shared = { size: 'sm', onClick: () => openDialog({ kind: 'wallet' }) } as const;
  if (connection.status !== 'connected') {
    return (
      <Button variant="subtle" colorPalette="brand" {...shared} {...props}>
        <Wallet /> {connection.status === 'connecting' ? 'Connecting...' : 'Connect Wallet'}
      </Button>
    );
  }
  const address = shortAddress(connection.address);
  return (
    <Button variant="outline" aria-label={`Wallet ${address}`} {...shared} {...props}>
      <Box boxSize="2" borderRadius="full" bg="yes.solid" />
      {address}
    </Button>
  );
}
