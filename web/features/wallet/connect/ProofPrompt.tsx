import { Button, Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { UserView } from '#shared/views';
import type { Connected } from '../../../chain/connection.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { ReauthenticationForm } from '../../reauthentication/index.ts';
import { finishProof, isProven, prove, useProof } from './proof.ts';

interface ProofPromptProps {
  user: UserView;
  connected: Connected;
  /** Where the proof is not needed: one line, and only for an account with no proven wallet. */
  quiet?: boolean;
}

export function ProofPrompt({ user, connected, quiet }: ProofPromptProps): ReactNode {
  const proof = useProof(user, connected);
  if (isProven(user, connected.address)) return null;

  if (proof.step === 'reauthenticate') {
    return (
      <ReauthenticationForm
        firstFactorOnly
        onSubmit={(credentials) => finishProof(user, connected, proof.signature, credentials)}
        submitLabel="Add this wallet"
        submitProps={{ size: 'md', variant: 'surface' }}
      >
        <Text textStyle="xs" color="fg.muted" mb="-2">
          Show that it is you, so that this wallet can receive withdrawals. You can bet without it.
        </Text>
      </ReauthenticationForm>
    );
  }
  if (proof.step === 'taken') {
    return (
      <Notice status="warning" title="This wallet belongs to another account">
        You can bet from it here, but withdrawals need a wallet of this account&rsquo;s own.
      </Notice>
    );
  }
  const isSigning = proof.step === 'signing';
  if (quiet && isSigning && connected.wallet.kind === 'practice') return null;
  if (quiet && !isSigning) {
    if (user.wallets.some(({ proven }) => proven)) return null;
    return (
      <Flex align="center" justify="space-between" gap="3">
        <Text textStyle="xs" color="fg.muted">
          Prove this wallet now, so that you can withdraw to it.
        </Text>
        <Button size="sm" variant="outline" onClick={() => void prove(user, connected)}>
          Prove it
        </Button>
      </Flex>
    );
  }
  return (
    <Notice
      status={proof.step === 'failed' ? 'warning' : 'info'}
      title="Prove that this wallet is yours"
      action={
        <Button
          size="sm"
          loading={isSigning}
          loadingText="Waiting for your wallet"
          onClick={() => void prove(user, connected)}
        >
          Sign message
        </Button>
      }
    >
      {proof.step === 'failed'
        ? proof.reason
        : 'Sign a free message, so that it can receive withdrawals and sign you in. It moves no money.'}
    </Notice>
  );
}
