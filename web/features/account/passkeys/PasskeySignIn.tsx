import { Button, type ButtonProps } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Fingerprint } from 'lucide-react';
import type { ReactNode } from 'react';
import { PasskeyError, signInWithPasskey } from '../../../data/passkeys/ceremonies.ts';
import { useSupportsPasskeys } from '../../../data/passkeys/support.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';

function reportFailure(error: Error): void {
  const fallback = error instanceof PasskeyError ? error.message : undefined;
  toast.error(describeFailure('Login failed', error, fallback));
}

export function PasskeySignIn(props: ButtonProps): ReactNode {
  const { mutate, isPending } = useMutation({
    mutationFn: signInWithPasskey,
    onError: reportFailure,
  });
  if (!useSupportsPasskeys()) return null;
  return (
    <Button
      size="lg"
      variant="outline"
      loading={isPending}
      loadingText="Waiting for your device"
      onClick={() => mutate()}
      {...props}
    >
      <Fingerprint /> Sign in with a passkey
    </Button>
  );
}
