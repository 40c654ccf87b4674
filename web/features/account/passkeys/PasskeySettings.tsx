import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Credentials } from '#shared/endpoints/accounts';
import type { PasskeyView, UserView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { useSupportsPasskeys } from '../../../data/passkeys/support.ts';
import { passkeysQuery, removePasskey } from '../../../data/queries/passkeys.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { formatDateTime } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ReauthenticationForm } from '../../reauthentication/index.ts';
import { SheetButton } from '../settings/SheetButton.tsx';
import { AddPasskey } from './AddPasskey.tsx';

function PasskeyRow({ id, device, synced, createdAt, lastUsedAt }: PasskeyView): ReactNode {
  const name = device ?? 'Unknown device';
  const added = `Added ${formatDateTime(createdAt)}`;
  const used = lastUsedAt ? `Last used ${formatDateTime(lastUsedAt)}` : 'Not used yet';
  const remove = (credentials: Credentials): Promise<void> =>
    removePasskey({ id, ...credentials }).then(() => toast.success({ title: 'Passkey removed' }));
  return (
    <Row
      name={
        <>
          {name}
          {synced && <Badge>Synced</Badge>}
        </>
      }
      detail={`${added} · ${used}`}
    >
      <SheetButton
        size="sm"
        label="Remove"
        aria-label={`Remove the passkey of ${name}`}
        title="Remove this passkey?"
        description={`${name} · ${added}`}
      >
        {() => (
          <ReauthenticationForm
            firstFactorOnly
            onSubmit={remove}
            submitLabel="Remove passkey"
            submitProps={{ colorPalette: 'no' }}
          >
            <Prose>
              It will stop working, and your other devices that signed in with a passkey will be
              signed out.
            </Prose>
          </ReauthenticationForm>
        )}
      </SheetButton>
    </Row>
  );
}

function PasskeyList(): ReactNode {
  return (
    <Loaded query={useData(passkeysQuery)} what="your passkeys" rows={1}>
      {(passkeys) => (
        <Rows>
          {passkeys.map((passkey) => (
            <PasskeyRow key={passkey.id} {...passkey} />
          ))}
        </Rows>
      )}
    </Loaded>
  );
}

/** A browser that cannot have passkeys still lists them, so that a lost one can be removed. */
export function PasskeySettings({ user }: { user: UserView }): ReactNode {
  const isSupported = useSupportsPasskeys();
  if (!isSupported && user.passkeys === 0) return null;
  const add = (
    <SheetButton
      size="sm"
      label="Add a passkey"
      title="Add a passkey"
      description="First, show that it is you."
    >
      {(close) => <AddPasskey onAdded={close} />}
    </SheetButton>
  );
  return (
    <Panel title="Passkeys" action={isSupported && add}>
      <Prose>
        Log in and confirm withdrawals by fingerprint, face or PIN, with no password or code.
      </Prose>
      {user.passkeys > 0 && <PasskeyList />}
    </Panel>
  );
}
