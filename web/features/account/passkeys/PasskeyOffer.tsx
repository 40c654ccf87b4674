import { Button, Flex, Stack } from '@chakra-ui/react';
import { Fingerprint } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { closeDialog } from '../../../data/dialogs.ts';
import { useUser } from '../../../data/session/session.ts';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { Prose } from '../../../ui/text/Prose.tsx';
import { AddPasskey } from './AddPasskey.tsx';

function Offer(): ReactNode {
  const [isWanted, setWanted] = useState(false);
  return (
    <Stack gap="2">
      <Flex align="center" gap="4" pb="3">
        <Flex p="3" borderRadius="full" bg="brand.subtle" color="brand.fg">
          <Fingerprint size={28} />
        </Flex>
        <Prose>A passkey logs you in and confirms withdrawals by fingerprint, face or PIN.</Prose>
      </Flex>
      {isWanted ? (
        <AddPasskey onAdded={closeDialog} />
      ) : (
        <Button size="lg" onClick={() => setWanted(true)}>
          Add a passkey
        </Button>
      )}
      <Button size="lg" variant="ghost" onClick={closeDialog}>
        Not now
      </Button>
    </Stack>
  );
}

export function PasskeyOffer({ open }: { open: boolean }): ReactNode {
  const user = useUser();
  return (
    <Sheet open={open && user !== null} onClose={closeDialog} title="Skip the password next time">
      <Offer />
    </Sheet>
  );
}
