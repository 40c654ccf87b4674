import { Alert } from '@chakra-ui/react';
import { WifiOff } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { OfflineContext } from './offlineContext.ts';

/** Says why the button beside it is disabled. `action` begins a sentence, as "Betting" does. */
export function NeedsConnection({ action }: { action: string }): ReactNode {
  if (!use(OfflineContext)) return null;
  return (
    <Alert.Root status="warning" role="status">
      <Alert.Indicator>
        <WifiOff />
      </Alert.Indicator>
      <Alert.Content>
        <Alert.Title>You are offline</Alert.Title>
        <Alert.Description textStyle="xs">
          {action} needs a connection. Nothing is saved to send later.
        </Alert.Description>
      </Alert.Content>
    </Alert.Root>
  );
}
