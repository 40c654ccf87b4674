import { chakra } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm, type UseFormRegisterReturn } from 'react-hook-form';
import { newPasswordProblem } from '#shared/accounts/credentials';
import type { Credentials } from '#shared/endpoints/accounts';
import type { UserView } from '#shared/views';
import { api } from '../../../../data/api/client.ts';
import { refreshSecurity } from '../../../../data/queries/security.ts';
import { renewPush } from '../../../../data/session/push.ts';
import { pushOwner } from '../../../../data/session/pushOwner.ts';
import { toast } from '../../../../ui/feedback/toast.ts';
import { PasswordField } from '../../../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../../ui/forms/registerField.ts';
import { Panel } from '../../../../ui/layout/Panel.tsx';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { ReauthenticationForm } from '../../../reauthentication/index.ts';
import { SheetButton } from '../SheetButton.tsx';

interface PasswordChange {
  newPassword: string;
  revokeApiKeys: boolean;
  removePasskeys: boolean;
}

function Option({ children, ...input }: UseFormRegisterReturn & { children: string }): ReactNode {
  return (
    <chakra.label
      display="flex"
      alignItems="center"
      gap="3"
      minH="8"
      fontSize="sm"
      cursor="pointer"
    >
      <chakra.input type="checkbox" boxSize="5" flex="none" accentColor="brand.solid" {...input} />
      {children}
    </chakra.label>
  );
}

function PasswordForm({ user, close }: { user: UserView; close: () => void }): ReactNode {
  const form = useForm<PasswordChange>({
    ...VALIDATE_ON_SUBMIT,
    defaultValues: { revokeApiKeys: true, removePasskeys: true },
  });

  async function change(values: PasswordChange & Credentials): Promise<void> {
    const { revokeApiKeys, removePasskeys, ...given } = values;
    const kept = { keepApiKeys: !revokeApiKeys, keepPasskeys: !removePasskeys };
    await api.call('POST /api/user/password', { ...given, ...kept });
    toast.success({ title: 'Password changed' });
    refreshSecurity();
    // A push subscription ends with its session, which has just been replaced.
    if (pushOwner() === user.id) renewPush().catch(() => undefined);
    close();
  }

  const after = (
    <>
      <PasswordField
        label="New password"
        autoComplete="new-password"
        helper="At least 8 characters"
        {...registerField(form, 'newPassword', newPasswordProblem)}
      />
      <Option {...form.register('revokeApiKeys')}>Also revoke any API keys</Option>
      {user.passkeys > 0 && (
        <Option {...form.register('removePasskeys')}>Also remove passkeys not used here</Option>
      )}
    </>
  );
  return (
    <ReauthenticationForm
      form={form}
      onSubmit={change}
      submitLabel="Change password"
      passwordLabel="Current password"
      after={after}
    >
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={user.email} />
    </ReauthenticationForm>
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
