import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import { LINK_PATHS } from '#shared/accounts/account-safety';
import { api } from '../../../data/api/client.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { refreshSecurity } from '../../../data/queries/security.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { LinkPage, useLinkToken } from './LinkPage.tsx';
import { SessionGate } from './SessionGate.tsx';

function Confirmation({ token }: { token: string }): ReactNode {
  const navigate = useNavigate();

  async function confirm(): Promise<void> {
    const { change } = await api.call('POST /api/user/email/change/confirmation', { token });
    toast.success({ title: change ? 'New email confirmed' : 'Email changed' });
    refreshSecurity();
    await navigate(settingsPath('security'), { replace: true });
  }
  return (
    <RequestForm form={useForm()} onSubmit={confirm} submitLabel="Confirm this address">
      <Prose>Security alerts and password resets will go to the address that got this link.</Prose>
    </RequestForm>
  );
}

export function ConfirmEmailPage(): ReactNode {
  const token = useLinkToken();
  const logIn = (
    <>
      <Prose>First log in with your present email.</Prose>
      <Button
        size="lg"
        onClick={() => openDialog({ kind: 'login', next: `${LINK_PATHS.change}#${token ?? ''}` })}
      >
        Log in
      </Button>
    </>
  );
  return (
    <LinkPage title="Confirm your new email">
      {token ? (
        <SessionGate trader={<Confirmation token={token} />} visitor={logIn} />
      ) : (
        <Prose>Open the link in the email again.</Prose>
      )}
    </LinkPage>
  );
}
