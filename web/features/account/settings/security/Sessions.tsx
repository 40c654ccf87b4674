import { Badge, Box, Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { SessionView } from '#shared/views';
import { useIsOffline } from '../../../../data/api/connection.ts';
import { usePagedData } from '../../../../data/cache/useData.ts';
import { sessionsQuery, useEndSessions } from '../../../../data/queries/security.ts';
import { describeFailure } from '../../../../ui/feedback/explainError.ts';
import { Loaded, ShowMore } from '../../../../ui/feedback/Loaded.tsx';
import { toast } from '../../../../ui/feedback/toast.ts';
import { Panel } from '../../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../../ui/layout/Rows.tsx';
import { describeSession } from '../../../../ui/text/session.ts';

/** With no session, it ends all the others. */
function SignOutButton({ session }: { session?: SessionView }): ReactNode {
  const { mutate, isPending } = useEndSessions();
  const onError = (error: Error): void => toast.error(describeFailure('Unable to sign out', error));
  return (
    <Button
      size="sm"
      variant="outline"
      aria-label={session && `Sign out ${describeSession(session).name}`}
      disabled={useIsOffline() || isPending}
      onClick={() => mutate(session?.id ?? null, { onError })}
    >
      {session ? 'Sign out' : 'Sign out all others'}
    </Button>
  );
}

export function Sessions(): ReactNode {
  const list = usePagedData(sessionsQuery);
  const hasOthers = list.data?.some(({ current }) => !current);
  return (
    <Panel title="Sessions" action={hasOthers && <SignOutButton />}>
      <Loaded query={list} what="your sessions" rows={2}>
        {(sessions) => (
          <Box>
            <Rows>
              {sessions.map((session) => (
                <Row
                  key={session.id}
                  name={
                    <>
                      {describeSession(session).name}
                      {session.current && <Badge colorPalette="brand">This device</Badge>}
                    </>
                  }
                  detail={describeSession(session).detail}
                >
                  {!session.current && <SignOutButton session={session} />}
                </Row>
              ))}
            </Rows>
            <ShowMore list={list}>Show more</ShowMore>
          </Box>
        )}
      </Loaded>
    </Panel>
  );
}
