import { Button, chakra } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ApiError } from '#shared/client';
import { emailProblem, passwordProblem } from '#shared/credentials';
import { useLogIn } from '../../data/session.ts';
import { explainError } from '../../ui/explainError.ts';
import { toast } from '../../ui/toast.ts';
import { useForm } from '../../ui/useForm.ts';
import { PhantomSignIn } from '../wallet/index.ts';
import { EmailField, PasswordField } from './fields.tsx';
import { SwitchForm, type AuthFormProps } from './SwitchForm.tsx';

function reportFailure(error: Error): void {
  // A dead network or a gateway's error page says nothing about the password.
  const wasRefused = error instanceof ApiError && error.status < 500;
  const description = explainError(error, wasRefused ? 'Invalid email or password.' : undefined);
  toast.error({ title: 'Login failed', description });
}

export function LoginForm({ email, emailRef, onSwitch }: AuthFormProps): ReactNode {
  const logIn = useLogIn();
  const { values, problems, bind, submit } = useForm({
    initial: { email, password: '' },
    findProblems: (typed) => ({
      email: emailProblem(typed.email),
      password: passwordProblem(typed.password),
    }),
    onSubmit: (typed) => logIn.mutate(typed, { onError: reportFailure }),
  });

  return (
    <chakra.form method="post" noValidate onSubmit={submit} display="grid" gap="4" pt="1">
      <EmailField ref={emailRef} error={problems.email} {...bind('email')} />
      <PasswordField
        autoComplete="current-password"
        error={problems.password}
        {...bind('password')}
      />
      <Button type="submit" size="lg" mt="1" loading={logIn.isPending} loadingText="Logging in...">
        Log In
      </Button>
      <PhantomSignIn mt="-2" />
      <SwitchForm
        question="New to Hunch?"
        action="Sign Up"
        onClick={() => onSwitch(values.email)}
      />
    </chakra.form>
  );
}
