import { Button, Flex, Input, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import type { UserView } from '#shared/views';
import type { Connected } from '../../../chain/connection.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { isProven, prove, useProof } from './proof.ts';

interface PasswordStepProps {
  error: string | undefined;
  onPassword: (password: string) => Promise<void>;
}

function PasswordStep({ error, onPassword }: PasswordStepProps): ReactNode {
  const { register, handleSubmit, formState } = useForm<{ password: string }>();
  const { isSubmitting, isValid } = formState;
  return (
    <Form onSubmit={handleSubmit(({ password }) => onPassword(password))}>
      <FormField
        label="Enter your password to add this wallet"
        helper="This lets it receive withdrawals. You can bet without it."
        error={error}
      >
        <Flex gap="2" w="full">
          <Input
            type="password"
            autoComplete="current-password"
            {...register('password', { required: true })}
          />
          <Button
            type="submit"
            variant="surface"
            loading={isSubmitting}
            loadingText="Confirm"
            disabled={!isValid}
          >
            Confirm
          </Button>
        </Flex>
      </FormField>
    </Form>
  );
}

interface ProofPromptProps {
  user: UserView;
  connected: Connected;
  /** Where the proof is not needed: one line, and only for an account with no proven wallet. */
  quiet?: boolean;
}

export function ProofPrompt({ user, connected, quiet }: ProofPromptProps): ReactNode {
  const proof = useProof(user, connected);
  if (isProven(user, connected.address)) return null;

  if (proof.step === 'password') {
    const { signature, error } = proof;
    const onPassword = (password: string): Promise<void> =>
      prove(user, connected, { signature, password });
    return <PasswordStep error={error} onPassword={onPassword} />;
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
