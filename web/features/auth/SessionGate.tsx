import type { ReactNode } from 'react';
import { useSession } from '../../data/session.ts';
import { LoadFailed } from '../../ui/LoadFailed.tsx';
import { Page } from '../../ui/Page.tsx';
import { PageSpinner } from '../../ui/PageSpinner.tsx';
import { useRevealed } from '../../ui/useRevealed.ts';

interface SessionGateProps {
  trader: ReactNode;
  visitor: ReactNode;
}

/** Shows one screen or the other once the server has said who is here. */
export function SessionGate({ trader, visitor }: SessionGateProps): ReactNode {
  const { status, retry } = useSession();
  const isRevealed = useRevealed(status !== 'loading');
  switch (isRevealed ? status : 'loading') {
    case 'signedIn':
      return trader;
    case 'signedOut':
      return visitor;
    case 'loading':
      return <PageSpinner />;
    case 'unknown':
      return (
        <Page>
          <LoadFailed titleAs="h1" title="Unable to reach Hunch" py="24" onRetry={retry} />
        </Page>
      );
  }
}
