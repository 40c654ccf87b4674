import { Button, Stack } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Fingerprint } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Credentials } from '#shared/endpoints/accounts';
import { api } from '../../../data/api/client.ts';
import { addPasskey, PasskeyError } from '../../../data/passkeys/ceremonies.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { ReauthenticationForm } from '../../reauthentication/index.ts';

/** The device is asked as soon as the owner has shown who they are. */
export function AddPasskey({ onAdded }: { onAdded: () => void }): ReactNode {
  const { mutate, variables, error, isPending, isSuccess } = useMutation({
    mutationFn: addPasskey,
    onSuccess: () => toast.success({ title: 'Passkey added' }),
  });
  const wasDeclined = error instanceof PasskeyError;

  async function setUp(credentials: Credentials): Promise<void> {
    mutate(await api.call('POST /api/user/passkeys/setup', credentials), { onSuccess: onAdded });
  }

  // The options are good until the server has seen them, so another try takes no second code.
  if (variables && (isPending || isSuccess || wasDeclined)) {
    return (
      <Stack gap="4" pt="1">
        {wasDeclined && <Notice status="warning" title={error.message} />}
        <Button
          size="lg"
          loading={!wasDeclined}
          loadingText="Waiting for your device"
          onClick={() => mutate(variables, { onSuccess: onAdded })}
        >
          <Fingerprint /> Try again
        </Button>
      </Stack>
    );
  }
  return (
    <ReauthenticationForm onSubmit={setUp} submitLabel="Create passkey">
      {error && <Notice status="error" title={explainError(error)} />}
    </ReauthenticationForm>
  );
}
