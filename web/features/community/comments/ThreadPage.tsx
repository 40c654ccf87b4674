import { Span } from '@chakra-ui/react';
import { MessageCircleOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import type { MarketView } from '#shared/views';
import { hasStatus } from '../../../data/api/client.ts';
import { useData } from '../../../data/cache/useData.ts';
import { useLiveMarket } from '../../../data/live/index.ts';
import { threadQuery } from '../../../data/queries/comments.ts';
import { useMarket } from '../../../data/queries/markets.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { PageHeading } from '../../../ui/layout/PageHeading.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { Thread } from './Thread.tsx';

function LinkedThread({ market, commentId }: { market: MarketView; commentId: string }): ReactNode {
  const thread = useData(threadQuery, { marketId: market.id, commentId });
  if (hasStatus(thread.error, 400, 404)) {
    return (
      <EmptyState
        icon={MessageCircleOff}
        title="This thread is gone"
        description="It was deleted, or the link is incomplete."
        py="8"
      />
    );
  }
  return (
    <Loaded query={thread} what="the thread" rowHeight="16">
      {(first) => <Thread key={first.id} market={market} first={first} startsOpen />}
    </Loaded>
  );
}

/** One thread, where a notice or the feed leads, however far down its market's list it is. */
export function ThreadPage(): ReactNode {
  const { id: marketId = '', commentId = '' } = useParams();
  const market = useMarket(marketId);
  useLiveMarket(market.data?.id);
  return (
    <Page title="Thread" maxW="3xl">
      <PageHeading title="Thread" lead={<Span overflowWrap="anywhere">{market.data?.title}</Span>}>
        <LinkButton to={marketPath({ id: marketId })} variant="outline" flexShrink="0">
          Open the market
        </LinkButton>
      </PageHeading>
      <Panel>
        <Loaded query={market} what="the market" rowHeight="16">
          {(shown) => <LinkedThread market={shown} commentId={commentId} />}
        </Loaded>
      </Panel>
    </Page>
  );
}
