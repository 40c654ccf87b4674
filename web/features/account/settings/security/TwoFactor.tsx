import { Badge, Button, Flex } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { Credentials } from '#shared/endpoints/accounts';
import type { UserView } from '#shared/views';
import { api } from '../../../../data/api/client.ts';
import { useIsOffline } from '../../../../data/api/connection.ts';
import { refreshSecurity } from '../../../../data/queries/security.ts';
import { useLeaveSignal } from '../../../../data/writes/useLeaveSignal.ts';
import { toast } from '../../../../ui/feedback/toast.ts';
import { Panel } from '../../../../ui/layout/Panel.tsx';
import { Sheet } from '../../../../ui/overlays/Sheet.tsx';
import { plural } from '../../../../ui/text/plural.ts';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { ReauthenticationForm } from '../../../reauthentication/index.ts';
import { RecoveryCodes } from './RecoveryCodes.tsx';
import { TwoFactorSetup } from './TwoFactorSetup.tsx';

type Task = { kind: 'on' | 'off' | 'renew' } | { kind: 'save'; codes: string[] };

const HEADINGS = {
  on: { title: 'Turn on two-factor codes', description: 'Every other device will be signed out.' },
  off: { title: 'Turn off two-factor codes', description: 'Your password alone will be enough.' },
  renew: { title: 'New recovery codes', description: 'The ones that you have will stop working.' },
  save: { title: 'Save your recovery codes' },
};

export function TwoFactor({ user: { twoFactor, passkeys } }: { user: UserView }): ReactNode {
  const [task, setTask] = useState<Task>({ kind: 'on' });
  const [isOpen, setOpen] = useState(false);
  const isOffline = useIsOffline();
  const leaveSignal = useLeaveSignal();
  const close = (): void => setOpen(false);

  function begin(next: Task): void {
    setTask(next);
    setOpen(true);
  }

  function showCodes(codes: string[]): void {
    begin({ kind: 'save', codes });
    refreshSecurity();
  }

  async function renew(given: Credentials): Promise<void> {
    const options = { signal: leaveSignal() };
    const made = await api.call('POST /api/user/two-factor/recovery-codes', given, options);
    showCodes(made.recoveryCodes);
  }

  async function turnOn(code: string): Promise<void> {
    const options = { signal: leaveSignal() };
    showCodes((await api.call('POST /api/user/two-factor/on', { code }, options)).recoveryCodes);
  }

  async function turnOff(given: Credentials): Promise<void> {
    await api.call('POST /api/user/two-factor/off', given);
    toast.success({ title: 'Two-factor codes are off' });
    refreshSecurity();
    close();
  }

  const button = (kind: 'on' | 'off' | 'renew', label: string): ReactNode => (
    <Button
      variant={kind === 'on' ? 'solid' : 'outline'}
      disabled={isOffline}
      onClick={() => begin({ kind })}
    >
      {label}
    </Button>
  );
  return (
    <Panel
      title="Two-factor codes"
      action={<Badge colorPalette={twoFactor ? 'yes' : 'gray'}>{twoFactor ? 'On' : 'Off'}</Badge>}
    >
      <Prose>
        {twoFactor
          ? `Logging in and withdrawing need a code from your authenticator app${passkeys > 0 ? ', or a passkey' : ''}. You have ${plural(twoFactor.recoveryCodesLeft, 'recovery code')} left.`
          : 'With a code from an authenticator app, a stolen password is not enough to log in or withdraw.'}
      </Prose>
      <Flex wrap="wrap" gap="2" mt="3">
        {twoFactor ? button('renew', 'New recovery codes') : button('on', 'Set up')}
        {twoFactor && button('off', 'Turn off')}
      </Flex>
      <Sheet
        open={isOpen}
        onClose={close}
        dismissible={task.kind !== 'save'}
        {...HEADINGS[task.kind]}
      >
        {task.kind === 'on' && passkeys > 0 && (
          <Prose mb="3">Your passkeys will be removed, except one that confirms this.</Prose>
        )}
        {task.kind === 'on' && <TwoFactorSetup turnOn={turnOn} />}
        {task.kind === 'renew' && (
          <ReauthenticationForm submitLabel="Make new codes" onSubmit={renew} />
        )}
        {task.kind === 'off' && <ReauthenticationForm submitLabel="Turn off" onSubmit={turnOff} />}
        {task.kind === 'save' && <RecoveryCodes codes={task.codes} onSaved={close} />}
      </Sheet>
    </Panel>
  );
}
