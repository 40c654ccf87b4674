import { chakra } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { codeProblem } from '#shared/accounts/account-safety';
import { newPasswordProblem, passwordProblem } from '#shared/accounts/credentials';
import type { UserView } from '#shared/views';
import { api } from '../../../../data/api/client.ts';
import { refreshSecurity } from '../../../../data/queries/security.ts';
import { renewPush } from '../../../../data/session/push.ts';
import { pushOwner } from '../../../../data/session/pushOwner.ts';
import { toast } from '../../../../ui/feedback/toast.ts';
import { CodeField, PasswordField } from '../../../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../../ui/forms/registerField.ts';
import { RequestForm } from '../../../../ui/forms/RequestForm.tsx';
import { Panel } from '../../../../ui/layout/Panel.tsx';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { SheetButton } from '../SheetButton.tsx';

interface PasswordChange {
  password: string;
  newPassword: string;
  code?: string;
  revokeApiKeys: boolean;
}

function PasswordForm({ user, close }: { user: UserView; close: () => void }): ReactNode {
  const form = useForm<PasswordChange>({
    ...VALIDATE_ON_SUBMIT,
    defaultValues: { revokeApiKeys: true },
  });

  async function change({ revokeApiKeys, ...typed }: PasswordChange): Promise<void> {
    await api.call('POST /api/user/password', { ...typed, keepApiKeys: !revokeApiKeys });
    toast.success({ title: 'Password changed' });
    refreshSecurity();
    // A push subscription ends with its session, which has just been replaced.
    if (pushOwner() === user.id) renewPush().catch(() => undefined);
    close();
  }

  return (
    <RequestForm form={form} onSubmit={change} submitLabel="Change password">
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={user.email} />
      <PasswordField
        label="Current password"
        autoComplete="current-password"
        {...registerField(form, 'password', passwordProblem)}
      />
      <PasswordField
        label="New password"
        autoComplete="new-password"
        helper="At least 8 characters"
        {...registerField(form, 'newPassword', newPasswordProblem)}
      />
      {user.twoFactor && <CodeField {...registerField(form, 'code', codeProblem)} />}
      <chakra.label
        display="flex"
        alignItems="center"
        gap="3"
        minH="8"
        fontSize="sm"
        cursor="pointer"
      >
        <chakra.input
          type="checkbox"
          boxSize="5"
          accentColor="brand.solid"
          {...form.register('revokeApiKeys')}
        />
        Also revoke any API keys
      </chakra.label>
    </RequestForm>
  );
}

export function Password({ user }: { user: UserView }): ReactNode {
  return (
    <Panel title="Password">
      <Prose mb="3">It guards logins, withdrawals and your list of wallets.</Prose>
      <SheetButton
        label="Change password"
        title="Change password"
        description="Every other device will be signed out."
      >
        {(close) => <PasswordForm user={user} close={close} />}
      </SheetButton>
    </Panel>
  );
}
