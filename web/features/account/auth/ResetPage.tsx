import { useState, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import { LINK_LIFETIME_MINUTES, LINK_PATHS } from '#shared/accounts/account-safety';
import { emailProblem, newPasswordProblem } from '#shared/accounts/credentials';
import { api, hasCode } from '../../../data/api/client.ts';
import { useSite } from '../../../data/queries/site.ts';
import { setUser } from '../../../data/session/session.ts';
import { recallInTab } from '../../../data/session/tabMemory.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { EmailField, PasswordField } from '../../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../ui/forms/registerField.ts';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { venueName } from '../../../venue/look.ts';
import { CodeStep } from './CodeStep.tsx';
import { LinkPage, useLinkToken } from './LinkPage.tsx';
import { MailNotice } from './MailNotice.tsx';

function AskForLink(): ReactNode {
  const { mail, mailDelayed } = useSite().data ?? {};
  const whereToLook = `Check your ${mail === 'printed' ? 'terminal' : 'inbox'}`;
  const typedAtLogin = recallInTab('email') ?? '';
  const form = useForm({ ...VALIDATE_ON_SUBMIT, defaultValues: { email: typedAtLogin } });
  const [isSent, setSent] = useState(false);

  async function send(typed: { email: string }): Promise<void> {
    setSent(false);
    await api.call('POST /api/auth/reset/request', typed);
    setSent(true);
  }

  return (
    <LinkPage title="Reset your password">
      <MailNotice />
      {mail !== 'off' && (
        <RequestForm
          form={form}
          onSubmit={send}
          submitLabel={isSent ? 'Send another link' : 'Send link'}
        >
          <EmailField {...registerField(form, 'email', emailProblem)} />
          {isSent && (
            <Notice status="info" title={mailDelayed ? 'Link requested' : whereToLook}>
              If that address has an account, {venueName()} is sending it a link. It works once, for
              the next {LINK_LIFETIME_MINUTES.reset} minutes.
            </Notice>
          )}
        </RequestForm>
      )}
    </LinkPage>
  );
}

function ChoosePassword({ token }: { token: string }): ReactNode {
  const navigate = useNavigate();
  const [step, setStep] = useState<'password' | 'code' | 'expired'>('password');

  async function reset(newPassword: string, code?: string): Promise<void> {
    try {
      await setUser(await api.call('POST /api/auth/reset', { token, newPassword, code }));
      toast.success({
        title: 'Password changed',
        description: 'Check that these wallets are yours.',
      });
      await navigate(settingsPath('wallets'), { replace: true });
    } catch (error) {
      if (hasCode(error, 'code_required')) setStep('code');
      else if (hasCode(error, 'link_expired')) setStep('expired');
      else throw error;
    }
  }

  const form = useForm<{ newPassword: string }>(VALIDATE_ON_SUBMIT);

  if (step === 'expired') {
    return (
      <LinkPage title="This link no longer works">
        <Prose>
          It has expired or was already used. If you set a password with it, log in with that one.
        </Prose>
        <LinkButton to={LINK_PATHS.reset} size="lg">
          Ask for a new link
        </LinkButton>
      </LinkPage>
    );
  }
  return (
    <LinkPage title="Choose a new password">
      <Prose>This signs out every other device, and removes any API keys and passkeys.</Prose>
      {step === 'code' ? (
        <CodeStep
          finish={(code) => reset(form.getValues('newPassword'), code)}
          onBack={() => setStep('password')}
        />
      ) : (
        <RequestForm
          form={form}
          onSubmit={({ newPassword }) => reset(newPassword)}
          submitLabel="Set password"
        >
          <PasswordField
            label="New password"
            autoComplete="new-password"
            helper="At least 8 characters"
            {...registerField(form, 'newPassword', newPasswordProblem)}
          />
        </RequestForm>
      )}
    </LinkPage>
  );
}

export function ResetPage(): ReactNode {
  const token = useLinkToken();
  return token ? <ChoosePassword key={token} token={token} /> : <AskForLink />;
}
