import { Button, Stack, Text } from '@chakra-ui/react';
import { Ghost } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { announceHandOver, pathInProgress, useOnHandOver } from '../../chain/handOver.ts';
import { findPhantom } from '../../chain/phantom.ts';
import { browseLink, lacksExtensions } from '../../chain/phantomLink.ts';
import { closeDialog } from '../../data/dialogs.ts';
import { isInstalled } from '../../ui/browser/device.ts';

/** Phantom's browser has a session of its own, so a phone is offered it before it logs in here. */
export function PhantomHandOver({ path }: { path: string | undefined }): ReactNode {
  const [link] = useState(() => browseLink(path ?? pathInProgress()));
  useOnHandOver(closeDialog);
  if (findPhantom() || !lacksExtensions() || isInstalled()) return null;
  return (
    <Stack gap="2" mt="3" pt="4" borderTopWidth="1px">
      <Text textStyle="xs" color="fg.muted" textAlign="center">
        Paying with Phantom? Carry on there, and log in only once.
      </Text>
      <Button asChild variant="outline">
        <a href={link} onClick={announceHandOver}>
          <Ghost /> Open in Phantom
        </a>
      </Button>
    </Stack>
  );
}
