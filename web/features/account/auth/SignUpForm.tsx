import { Button, Grid, Input, Link, mergeRefs, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { emailProblem, newPasswordProblem } from '#shared/accounts/credentials';
import { ApiError } from '#shared/client/http';
import { spellCode } from '#shared/venue/invitations';
import { refresh } from '../../../data/cache/refresh.ts';
import { siteQuery, useSite } from '../../../data/queries/site.ts';
import { rememberedInvitation } from '../../../data/session/invitation.ts';
import { rememberedReferral } from '../../../data/session/referral.ts';
import { useSignUp } from '../../../data/session/session.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { EmailField, PasswordField } from '../../../ui/forms/credentialFields.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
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

const invitationProblem = (typed: string): string | undefined =>
  typed.trim() === '' ? 'Sign-up here is by invitation. Enter your code.' : undefined;

function InvitationField({ error, ...input }: ReturnType<typeof registerField>): ReactNode {
  const helper =
    rememberedReferral() && !rememberedInvitation()
      ? 'Your referral will count, but it is not an invitation. Ask whoever runs this site for one.'
      : 'Sign-up here is by invitation. Its code or its link will do.';
  return (
    <FormField label="Invitation code" error={error} helper={helper}>
      <Input
        size="lg"
        autoComplete="off"
        autoCapitalize="characters"
        spellCheck={false}
        {...input}
      />
    </FormField>
  );
}

export function SignUpForm({ email, emailRef, onSwitch }: AuthFormProps): ReactNode {
  const signUp = useSignUp();
  const form = useForm({
    ...VALIDATE_ON_SUBMIT,
    defaultValues: {
      email,
      password: '',
      firstName: '',
      lastName: '',
      invitationCode: spellCode(rememberedInvitation()),
    },
  });
  const isInviteOnly = useSite().data?.signUp === 'invite_only';

  function onError(error: Error): void {
    if (error instanceof ApiError && error.code === 'invitation_required') {
      form.setError('invitationCode', { message: error.explanation }, { shouldFocus: true });
      // The venue may have closed its doors since this page was opened.
      refresh(siteQuery);
    } else reportFailure(error);
  }
  const submit = form.handleSubmit(({ invitationCode, ...typed }) =>
    signUp.mutate({ ...typed, ...(invitationCode && { invitationCode }) }, { onError }),
  );
  const emailField = registerField(form, 'email', emailProblem);

  return (
    <Form onSubmit={submit} pt="1">
      {isInviteOnly && (
        <InvitationField {...registerField(form, 'invitationCode', invitationProblem)} />
      )}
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
