import { chakra } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { codeProblem } from '#shared/account-safety';
import { newPasswordProblem, passwordProblem } from '#shared/credentials';
import type { UserView } from '#shared/views';
import { api } from '../../../data/api.ts';
import { renewPush } from '../../../data/push.ts';
import { pushOwner } from '../../../data/pushOwner.ts';
import { refreshSecurity } from '../../../data/security.ts';
import { CodeField, PasswordField } from '../../../ui/credentialFields.tsx';
import { Panel } from '../../../ui/Panel.tsx';
import { Prose } from '../../../ui/Prose.tsx';
import { RequestFields } from '../../../ui/RequestFields.tsx';
import { toast } from '../../../ui/toast.ts';
import { useRequestForm } from '../../../ui/useRequestForm.ts';
import { SheetButton } from '../SheetButton.tsx';

function PasswordForm({ user, close }: { user: UserView; close: () => void }): ReactNode {
  const [keepApiKeys, setKeepApiKeys] = useState(false);
  const form = useRequestForm({
    initial: { password: '', newPassword: '', code: '' },
    findProblems: ({ password, newPassword, code }) => ({
      password: passwordProblem(password),
      newPassword: newPasswordProblem(newPassword),
      code: user.twoFactor ? codeProblem(code) : undefined,
    }),
    send: (typed) => api.call('POST /api/user/password', { ...typed, keepApiKeys }),
    onDone() {
      toast.success({ title: 'Password changed' });
      refreshSecurity();
      // A push subscription ends with its session, which has just been replaced.
      if (pushOwner() === user.id) renewPush().catch(() => undefined);
      close();
    },
  });
  const { problems, bind } = form;
  return (
    <RequestFields form={form} submitLabel="Change password">
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={user.email} />
      <PasswordField
        label="Current password"
        autoComplete="current-password"
        error={problems.password}
        {...bind('password')}
      />
      <PasswordField
        label="New password"
        autoComplete="new-password"
        helper="At least 8 characters"
        error={problems.newPassword}
        {...bind('newPassword')}
      />
      {user.twoFactor && <CodeField error={problems.code} {...bind('code')} />}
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
          checked={!keepApiKeys}
          onChange={({ target }) => setKeepApiKeys(!target.checked)}
        />
        Also revoke any API keys
      </chakra.label>
    </RequestFields>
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
