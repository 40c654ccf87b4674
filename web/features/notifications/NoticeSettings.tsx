import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import {
  OPTIONAL_NOTICE_KINDS,
  type NoticeKind,
  type OptionalNoticeKind,
} from '#shared/accounts/notices';
import { useIsOffline } from '../../data/api/connection.ts';
import { useData } from '../../data/cache/useData.ts';
import { kindsOffQuery, useSwitchKind } from '../../data/queries/inbox.ts';
import { describeFailure } from '../../ui/feedback/explainError.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { NeedsConnection } from '../../ui/feedback/NeedsConnection.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { SwitchRow } from '../../ui/forms/SwitchRow.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { DigestSettings } from './DigestSettings.tsx';
import { KindIcon, KINDS } from './kinds.tsx';
import { PushSwitch } from './push.tsx';

function rowOf(kind: NoticeKind): { label: string; description: string; icon: ReactNode } {
  return { label: KINDS[kind].name, description: KINDS[kind].when, icon: <KindIcon kind={kind} /> };
}

function KindSwitch({ kind, isOn }: { kind: OptionalNoticeKind; isOn: boolean }): ReactNode {
  const { mutate, isPending, variables } = useSwitchKind(kind);
  const onError = (error: Error): void =>
    toast.error(describeFailure('Unable to save that', error));
  return (
    <SwitchRow
      {...rowOf(kind)}
      checked={isPending ? variables : isOn}
      disabled={useIsOffline()}
      onChange={(wanted) => mutate(wanted, { onError })}
    />
  );
}

export function NoticeSettings(): ReactNode {
  return (
    <>
      <Panel title="On this device">
        <PushSwitch />
      </Panel>
      <DigestSettings />
      <Panel title="What to tell you">
        <Text mb="2" fontSize="sm" textStyle="proportional" color="fg.muted">
          A kind that is off comes neither to your inbox nor to any device.
        </Text>
        <NeedsConnection action="Changing these" />
        <Loaded
          query={useData(kindsOffQuery)}
          what="your choices"
          rows={OPTIONAL_NOTICE_KINDS.length}
        >
          {({ off }) => (
            <>
              {OPTIONAL_NOTICE_KINDS.map((kind) => (
                <KindSwitch key={kind} kind={kind} isOn={!off.includes(kind)} />
              ))}
              <SwitchRow {...rowOf('security')} checked disabled onChange={() => undefined} />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
