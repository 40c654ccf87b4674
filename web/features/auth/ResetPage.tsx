import { useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { LINK_LIFETIME_MINUTES, LINK_PATHS } from '#shared/account-safety';
import { emailProblem, newPasswordProblem } from '#shared/credentials';
import { api, hasCode } from '../../data/api.ts';
import { setUser } from '../../data/session.ts';
import { useSite } from '../../data/site.ts';
import { EmailField, PasswordField } from '../../ui/credentialFields.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { settingsPath } from '../../ui/paths.ts';
import { Prose } from '../../ui/Prose.tsx';
import { RequestFields } from '../../ui/RequestFields.tsx';
import { toast } from '../../ui/toast.ts';
import { useRequestForm } from '../../ui/useRequestForm.ts';
import { CodeStep } from './CodeStep.tsx';
import { LinkPage, useLinkToken } from './LinkPage.tsx';
import { MailNotice } from './MailNotice.tsx';

function AskForLink(): ReactNode {
  const mail = useSite().data?.mail;
  const typedAtLogin = (useLocation().state as { email?: string } | null)?.email ?? '';
  const form = useRequestForm({
    initial: { email: typedAtLogin },
    findProblems: ({ email }) => ({ email: emailProblem(email) }),
    send: (typed) => api.call('POST /api/auth/reset/request', typed),
  });
  return (
    <LinkPage title="Reset your password">
      <MailNotice />
      {mail !== 'off' && (
        <RequestFields form={form} submitLabel={form.isDone ? 'Send another link' : 'Send link'}>
          <EmailField error={form.problems.email} {...form.bind('email')} />
          {form.isDone && (
            <Notice status="info" title={`Check your ${mail === 'printed' ? 'terminal' : 'inbox'}`}>
              If that address has an account, Hunch is sending it a link. It works once, for the
              next {LINK_LIFETIME_MINUTES.reset} minutes.
            </Notice>
          )}
        </RequestFields>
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

  const form = useRequestForm({
    initial: { newPassword: '' },
    findProblems: ({ newPassword }) => ({ newPassword: newPasswordProblem(newPassword) }),
    send: ({ newPassword }) => reset(newPassword),
  });

  if (step === 'expired') {
    return (
      <LinkPage title="This link no longer works">
        <Prose>It has expired or was already used. Your password was not changed.</Prose>
        <LinkButton to={LINK_PATHS.reset} size="lg">
          Ask for a new link
        </LinkButton>
      </LinkPage>
    );
  }
  return (
    <LinkPage title="Choose a new password">
      <Prose>This signs out every other device and revokes your API keys.</Prose>
      {step === 'code' ? (
        <CodeStep
          finish={(code) => reset(form.values.newPassword, code)}
          onBack={() => setStep('password')}
        />
      ) : (
        <RequestFields form={form} submitLabel="Set password">
          <PasswordField
            label="New password"
            autoComplete="new-password"
            helper="At least 8 characters"
            error={form.problems.newPassword}
            {...form.bind('newPassword')}
          />
        </RequestFields>
      )}
    </LinkPage>
  );
}

export function ResetPage(): ReactNode {
  const token = useLinkToken();
  return token ? <ChoosePassword key={token} token={token} /> : <AskForLink />;
}
