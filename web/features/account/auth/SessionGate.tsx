import type { ReactNode } from 'react';
import { useSession } from '../../../data/session/session.ts';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { PageSpinner } from '../../../ui/feedback/PageSpinner.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { venueName } from '../../../venue/look.ts';

interface SessionGateProps {
  trader: ReactNode;
  visitor: ReactNode;
}

/** Shows one screen or the other once the server has said who is here. */
export function SessionGate({ trader, visitor }: SessionGateProps): ReactNode {
  const { status, retry } = useSession();
  if (status === 'loading') return <PageSpinner />;
  if (status === 'signedIn') return trader;
  if (status === 'signedOut') return visitor;
  return (
    <Page>
      <LoadFailed titleAs="h1" title={`Unable to reach ${venueName()}`} py="24" onRetry={retry} />
    </Page>
  );
}
