import { Button, type ButtonProps } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Ghost } from 'lucide-react';
import type { ReactNode } from 'react';
import { findPhantom } from '../../chain/phantom.ts';
import { causeOf, isUserRejection } from '../../chain/transferErrors.ts';
import type { Wallet } from '../../chain/wallet.ts';
import { hasCode } from '../../data/api/client.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { connectPhantomAfterLogin } from './useAccountWallet.ts';

interface PhantomSignInProps extends ButtonProps {
  /** The account has two-factor codes on, and `finish` takes one. */
  onCodeNeeded: (finish: (code: string) => Promise<void>) => void;
}

/** Nothing where there is no Phantom. It serves accounts that have proven their wallet. */
export function PhantomSignIn({ onCodeNeeded, ...props }: PhantomSignInProps): ReactNode {
  const { mutate, isPending } = useMutation({
    mutationFn: async (wallet: Wallet) =>
      (await import('../../chain/challenges.ts')).signInWith(wallet),
    onSuccess: (finish) => finish && onCodeNeeded(finish),
    onError(error) {
      if (hasCode(error, 'invalid_credentials')) connectPhantomAfterLogin();
      const description = isUserRejection(error) ? 'You declined in Phantom.' : causeOf(error);
      toast.error({ title: 'Login failed', description });
    },
  });
  const phantom = findPhantom();
  if (!phantom) return null;
  return (
    <Button
      size="lg"
      variant="outline"
      loading={isPending}
      loadingText="Waiting for Phantom"
      onClick={() => mutate(phantom)}
      {...props}
    >
      <Ghost /> Sign in with Phantom
    </Button>
  );
}
