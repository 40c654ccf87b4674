import { Button, Grid, Link, mergeRefs, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { emailProblem, newPasswordProblem } from '#shared/accounts/credentials';
import { ApiError } from '#shared/client/http';
import { useSignUp } from '../../../data/session/session.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { EmailField, PasswordField } from '../../../ui/forms/credentialFields.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../ui/forms/registerField.ts';
import { NameFields } from '../NameFields.tsx';
import { SwitchForm, type AuthFormProps } from './SwitchForm.tsx';

function reportFailure(error: Error): void {
  const wasRefused = error instanceof ApiError && error.status < 500;
  const fallback = wasRefused ? 'Please check your information and try again.' : undefined;
  toast.error(describeFailure('Account Setup Issue', error, fallback));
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
  const form = useForm({
    ...VALIDATE_ON_SUBMIT,
    defaultValues: { email, password: '', firstName: '', lastName: '' },
  });
  const submit = form.handleSubmit((typed) => signUp.mutate(typed, { onError: reportFailure }));
  const emailField = registerField(form, 'email', emailProblem);

  return (
    <Form onSubmit={submit} pt="1">
      <EmailField {...emailField} ref={mergeRefs(emailRef, emailField.ref)} />
      <PasswordField
        autoComplete="new-password"
        helper="At least 8 characters"
        {...registerField(form, 'password', newPasswordProblem)}
      />
      <Grid templateColumns="1fr 1fr" gap="3">
        <NameFields register={form.register} size="lg" placeholder="Optional" />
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
        onClick={() => onSwitch(form.getValues('email'))}
      />
    </Form>
  );
}
