import { Button, chakra, Grid, Input, Link, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ApiError } from '#shared/client';
import { emailProblem, newPasswordProblem } from '#shared/credentials';
import { MAX_LENGTH } from '#shared/limits';
import { useSignUp } from '../../data/session.ts';
import { EmailField, PasswordField } from '../../ui/credentialFields.tsx';
import { explainError } from '../../ui/explainError.ts';
import { FormField } from '../../ui/FormField.tsx';
import { toast } from '../../ui/toast.ts';
import { useForm } from '../../ui/useForm.ts';
import { SwitchForm, type AuthFormProps } from './SwitchForm.tsx';

function reportFailure(error: Error): void {
  const wasRefused = error instanceof ApiError && error.status < 500;
  const fallback = wasRefused ? 'Please check your information and try again.' : undefined;
  toast.error({ title: 'Account Setup Issue', description: explainError(error, fallback) });
}

/** Opens in a new tab, so that what was typed stays. */
function LegalLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Link variant="underline" href={href} target="_blank">
      {children}
    </Link>
  );
}

export function SignUpForm({ email, emailRef, onSwitch }: AuthFormProps): ReactNode {
  const signUp = useSignUp();
  const { values, problems, bind, submit } = useForm({
    initial: { email, password: '', firstName: '', lastName: '' },
    findProblems: (typed) => ({
      email: emailProblem(typed.email),
      password: newPasswordProblem(typed.password),
    }),
    onSubmit: (typed) => signUp.mutate(typed, { onError: reportFailure }),
  });

  return (
    <chakra.form method="post" noValidate onSubmit={submit} display="grid" gap="4" pt="1">
      <EmailField ref={emailRef} error={problems.email} {...bind('email')} />
      <PasswordField
        autoComplete="new-password"
        helper="At least 8 characters"
        error={problems.password}
        {...bind('password')}
      />
      <Grid templateColumns="1fr 1fr" gap="3">
        <FormField label="First name">
          <Input
            size="lg"
            autoComplete="given-name"
            placeholder="Optional"
            maxLength={MAX_LENGTH.name}
            {...bind('firstName')}
          />
        </FormField>
        <FormField label="Last name">
          <Input
            size="lg"
            autoComplete="family-name"
            placeholder="Optional"
            maxLength={MAX_LENGTH.name}
            {...bind('lastName')}
          />
        </FormField>
      </Grid>
      <Button
        type="submit"
        size="lg"
        mt="1"
        loading={signUp.isPending}
        loadingText="Creating account..."
      >
        Create Account
      </Button>
      <Text textStyle="xs" color="fg.muted" textAlign="center" mb="-2">
        By signing up you accept the <LegalLink href="/terms">terms</LegalLink> and the{' '}
        <LegalLink href="/risk">risks of trading</LegalLink>.
      </Text>
      <SwitchForm
        question="Already have an account?"
        action="Log In"
        onClick={() => onSwitch(values.email)}
      />
    </chakra.form>
  );
}
