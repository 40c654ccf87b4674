import { Button, Flex, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { DATA_DOWNLOAD_PATH } from '#shared/accounts/closing';
import type { Credentials } from '#shared/endpoints/accounts';
import type { ClosingView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useData } from '../../../data/cache/useData.ts';
import { closingQuery } from '../../../data/queries/security.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { formatDateTime, formatExactDollars } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ReauthenticationForm } from '../../reauthentication/index.ts';
import { SheetButton } from './SheetButton.tsx';

function Obstacles({ obstacles }: Pick<ClosingView, 'obstacles'>): ReactNode {
  return (
    <div>
      <Prose>Your account cannot be closed yet.</Prose>
      <Rows aria-label="What is in the way" mb="0">
        {obstacles.map(({ kind, problem, remedy, path }) => (
          <Row key={kind} name={problem} detail={remedy}>
            {path && (
              <LinkButton to={path} size="sm" variant="outline" aria-label={`Show ${kind}`}>
                Show
              </LinkButton>
            )}
          </Row>
        ))}
      </Rows>
    </div>
  );
}

function ClosingForm({ forfeit, reservedUntil }: ClosingView): ReactNode {
  const hasCash = forfeit !== '0';
  const cash = formatExactDollars(forfeit);

  async function close(credentials: Credentials): Promise<void> {
    await api.call('POST /api/user/closing', { ...credentials, forfeit });
    toast.success({ title: 'Your account is closed' });
  }
  return (
    <ReauthenticationForm
      onSubmit={close}
      submitLabel={hasCash ? `Give up ${cash} and close` : 'Close my account'}
      submitProps={{ colorPalette: 'no' }}
    >
      <Notice status="warning" title="This cannot be undone">
        Your email, name, handle, wallets and comments are erased. The record of your money stays,
        under no name.
      </Notice>
      {hasCash && <Prose>Your last {cash} goes to the house, unless you withdraw it first.</Prose>}
      {reservedUntil && (
        <Prose>
          Because of the limits that you set, your email and wallets are kept until{' '}
          {formatDateTime(reservedUntil)}, and can open no new account before then.
        </Prose>
      )}
    </ReauthenticationForm>
  );
}

function Closing(): ReactNode {
  return (
    <Loaded query={useData(closingQuery)} what="what your account holds">
      {(outlook) =>
        outlook.obstacles.length > 0 ? <Obstacles {...outlook} /> : <ClosingForm {...outlook} />
      }
    </Loaded>
  );
}

export function YourData(): ReactNode {
  const label = (
    <>
      <Download /> Download my data
    </>
  );
  return (
    <Panel title="Your data">
      <Stack gap="3">
        <Prose>
          Take a copy of what is stored about you, as a JSON file. You can close your account once
          it is empty.
        </Prose>
        <Flex wrap="wrap" gap="2">
          {useIsOffline() ? (
            <Button variant="outline" disabled>
              {label}
            </Button>
          ) : (
            <Button variant="outline" asChild>
              <a href={DATA_DOWNLOAD_PATH} download>
                {label}
              </a>
            </Button>
          )}
          <SheetButton label="Close account" title="Close your account" color="no.fg">
            {() => <Closing />}
          </SheetButton>
        </Flex>
      </Stack>
    </Panel>
  );
}
