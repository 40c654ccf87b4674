import { Box, Button, mergeRefs } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link } from 'react-router-dom';
import { LINK_PATHS } from '#shared/accounts/account-safety';
import { emailProblem, passwordProblem } from '#shared/accounts/credentials';
import { ApiError } from '#shared/client/http';
import { hasCode } from '../../../data/api/client.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { useLogIn } from '../../../data/session/session.ts';
import { keepInTab } from '../../../data/session/tabMemory.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { BESIDE_LABEL, EmailField, PasswordField } from '../../../ui/forms/credentialFields.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../ui/forms/registerField.ts';
import { venueName } from '../../../venue/look.ts';
import { PhantomSignIn } from '../../wallet/index.ts';
import { PasskeySignIn } from '../passkeys/PasskeySignIn.tsx';
import { CodeStep, type Finish } from './CodeStep.tsx';
import { SwitchForm, type AuthFormProps } from './SwitchForm.tsx';

function reportFailure(error: Error): void {
  // A dead network or a gateway's error page says nothing about the password.
  const wasRefused = error instanceof ApiError && error.status < 500;
  const fallback = wasRefused ? 'Invalid email or password.' : undefined;
  toast.error(describeFailure('Login failed', error, fallback));
}

export function LoginForm({ email, emailRef, onSwitch }: AuthFormProps): ReactNode {
  const logIn = useLogIn();
  const [unfinished, setUnfinished] = useState<{ finish: Finish }>();
  const form = useForm({ ...VALIDATE_ON_SUBMIT, defaultValues: { email, password: '' } });
  const submit = form.handleSubmit((typed) =>
    logIn.mutate(typed, {
      onError(error) {
        if (!hasCode(error, 'code_required')) reportFailure(error);
        else setUnfinished({ finish: (code) => logIn.mutateAsync({ ...typed, code }) });
      },
    }),
  );
  if (unfinished) return <CodeStep {...unfinished} onBack={() => setUnfinished(undefined)} />;

  function leaveForReset(): void {
    keepInTab('email', form.getValues('email'));
    closeDialog();
  }

  const emailField = registerField(form, 'email', emailProblem);
  return (
    <Form onSubmit={submit} pt="1">
      <EmailField {...emailField} ref={mergeRefs(emailRef, emailField.ref)} />
      <Box position="relative">
        <PasswordField
          autoComplete="current-password"
          {...registerField(form, 'password', passwordProblem)}
        />
        <Button asChild {...BESIDE_LABEL}>
          <Link to={LINK_PATHS.reset} onClick={leaveForReset}>
            Forgot password?
          </Link>
        </Button>
      </Box>
      <Button type="submit" size="lg" mt="1" loading={logIn.isPending} loadingText="Logging in...">
        Log In
      </Button>
      <PasskeySignIn mt="-2" />
      <PhantomSignIn mt="-2" onCodeNeeded={(finish) => setUnfinished({ finish })} />
      <SwitchForm
        question={`New to ${venueName()}?`}
        action="Sign Up"
        onClick={() => onSwitch(form.getValues('email'))}
      />
    </Form>
  );
}
