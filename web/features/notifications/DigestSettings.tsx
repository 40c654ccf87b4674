import { Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { DIGEST_HOUR } from '#shared/accounts/digest';
import type { DigestView } from '#shared/views';
import { useIsOffline } from '../../data/api/connection.ts';
import { useData } from '../../data/cache/useData.ts';
import { digestQuery, useChooseDigest, type DigestChoice } from '../../data/queries/digest.ts';
import { useIsOnBreak } from '../../data/queries/pause.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { describeFailure } from '../../ui/feedback/explainError.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { Segmented } from '../../ui/forms/Segmented.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { settingsPath } from '../../ui/paths.ts';
import { usePush } from './usePush.ts';

const FREQUENCIES = [
  { value: 'off', label: 'Off' },
  { value: 'daily', label: 'Daily' },
  { value: 'weekly', label: 'Weekly' },
] as const;

function Hint({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text fontSize="sm" textStyle="proportional" color="fg.muted">
      {children}
    </Text>
  );
}

function Schedule({ subscription, email }: DigestView): ReactNode {
  const [{ state }, isOnBreak] = [usePush(), useIsOnBreak()];
  if (!subscription) return null;
  const { frequency, channel, timeZone } = subscription;
  const days = frequency === 'daily' ? 'Each day' : 'On Mondays';
  return (
    <Hint>
      {days} at {DIGEST_HOUR}:00 ({timeZone.replaceAll('_', ' ')}).
      {isOnBreak && ' None is sent during your break.'}
      {channel === 'push' &&
        state &&
        state !== 'on' &&
        ' Push is not on for this device, so here you will find it in your inbox.'}
      {email === 'unverified' && (
        <>
          {' '}
          To get it by email,{' '}
          <AppLink to={settingsPath('security')} variant="underline">
            verify your address
          </AppLink>
          .
        </>
      )}
    </Hint>
  );
}

function Choices({ digest }: { digest: DigestView }): ReactNode {
  const { mutate, isPending, variables } = useChooseDigest();
  const disabled = useIsOffline();
  const canMail = digest.email === 'ready';
  const saved = digest.subscription ?? { frequency: 'off', channel: canMail ? 'email' : 'push' };
  const { frequency, channel } = isPending ? variables : saved;
  const onError = (error: Error): void =>
    toast.error(describeFailure('Unable to save that', error));
  const choose = (change: Partial<DigestChoice>): void =>
    mutate({ frequency, channel, ...change }, { onError });

  return (
    <>
      <Stack direction={{ base: 'column', sm: 'row' }} gap="3">
        <Segmented
          label="How often"
          options={FREQUENCIES.map((option) => ({ ...option, disabled }))}
          value={frequency}
          onChange={(next) => choose({ frequency: next })}
        />
        {frequency !== 'off' && digest.email !== 'unavailable' && (
          <Segmented
            label="Send it by"
            options={[
              { value: 'push', label: 'Push', disabled },
              { value: 'email', label: 'Email', disabled: disabled || !canMail },
            ]}
            value={channel}
            onChange={(next) => choose({ channel: next })}
          />
        )}
      </Stack>
      <Schedule {...digest} />
    </>
  );
}

export function DigestSettings(): ReactNode {
  return (
    <Panel title="Digest">
      <Stack gap="3">
        <Hint>
          Results, fills and big moves in what you hold and watch, since you last looked. If nothing
          has changed, nothing is sent.
        </Hint>
        <Loaded query={useData(digestQuery)} what="your digest" rows={1}>
          {(digest) => <Choices digest={digest} />}
        </Loaded>
      </Stack>
    </Panel>
  );
}
