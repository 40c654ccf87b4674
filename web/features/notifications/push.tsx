import { Box, Button, Flex, Text } from '@chakra-ui/react';
import { Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsOffline } from '../../data/api/connection.ts';
import { openDialog } from '../../data/dialogs.ts';
import { Problem } from '../../ui/feedback/Problem.tsx';
import { SwitchRow } from '../../ui/forms/SwitchRow.tsx';
import { venueName } from '../../venue/look.ts';
import { usePush, type PushState } from './usePush.ts';

const EXPLANATIONS: Record<PushState, string> = {
  on: `Notices reach this device even while ${venueName()} is closed, until you sign out.`,
  off: `Get notices on this device even while ${venueName()} is closed.`,
  denied: `Notifications are blocked for ${venueName()}. Allow them in the settings of your browser or phone.`,
  needs_install: `On an iPhone or iPad, add ${venueName()} to the Home Screen and turn push on there.`,
  in_wallet: `Phantom's browser has no push. Open ${venueName()} in your phone's own browser to get it.`,
  unsupported: `This browser offers ${venueName()} no push. Your notices still come to the inbox.`,
};

function InstallSteps(): ReactNode {
  return (
    <Button size="sm" variant="outline" onClick={() => openDialog({ kind: 'install' })}>
      Show me how
    </Button>
  );
}

export function PushSwitch(): ReactNode {
  const { state, isBusy, problem, turn } = usePush();
  const isOffline = useIsOffline();
  const canTurn = state === 'on' || (state === 'off' && !isOffline);
  return (
    <>
      <SwitchRow
        label="Push notifications"
        description={state && EXPLANATIONS[state]}
        checked={state === 'on'}
        disabled={!canTurn || isBusy}
        onChange={turn}
      />
      <Problem>{problem}</Problem>
      {state === 'needs_install' && <InstallSteps />}
    </>
  );
}

/** Offers push where it is one step away, and is nothing elsewhere. */
export function PushInvite(): ReactNode {
  const { state, isBusy, problem, turn } = usePush();
  if (useIsOffline() || (state !== 'off' && state !== 'needs_install')) return null;
  return (
    <Box p="3" borderRadius="panel" bg="brand.subtle">
      <Flex align="center" gap="3" color="brand.fg">
        <Smartphone size={20} />
        <Text flex="1" fontSize="sm" textStyle="proportional" color="fg">
          {EXPLANATIONS[state]}
        </Text>
        {state === 'off' ? (
          <Button size="sm" loading={isBusy} loadingText="Turn on" onClick={() => turn(true)}>
            Turn on
          </Button>
        ) : (
          <InstallSteps />
        )}
      </Flex>
      <Problem>{problem}</Problem>
    </Box>
  );
}
