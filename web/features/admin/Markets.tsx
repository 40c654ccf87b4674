import { Badge, chakra, Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { QUEUE_KINDS, type QueueKind } from '#shared/controls';
import { MAX_LENGTH } from '#shared/limits';
import type { DisputeView, MarketView } from '#shared/views';
import { useData, usePagedData } from '../../data/cache/useData.ts';
import { foundMarketsQuery, queueQuery, workloadQuery } from '../../data/queries/operator.ts';
import { useDebounced } from '../../data/util/useDebounced.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { SearchField } from '../../ui/forms/SearchField.tsx';
import { useChoice } from '../../ui/hooks/useChoice.ts';
import { formatCompactDollars, formatDate } from '../../ui/text/format.ts';
import { ActionButton, haltAction, hideAction } from '../community/index.ts';
import { AmendButton } from '../create/index.ts';
import { PriceEvidence } from '../prices/index.ts';
import { ProposalSummary, RulingButton } from '../resolution/index.ts';
import { Ago, Card, Cards, Details, Empty, MarketLink, Statements } from './cards.tsx';
import { ProposalContext, useConfirmations } from './Confirmations.tsx';
import { Review } from './RestoreReview.tsx';

const QUEUES: Record<QueueKind, { name: string; about: string; empty: string }> = {
  disputed: {
    name: 'Disputed',
    about: 'A holder has challenged a proposal or a ruling. Nobody is paid until you rule.',
    empty: 'No market is disputed',
  },
  waiting: {
    name: 'Proposed',
    about: 'These results need you, unless every holder who loses by them accepts.',
    empty: 'No proposal is waiting',
  },
  overdue: {
    name: 'Overdue',
    about: 'These have ended, and nobody has proposed a result.',
    empty: 'No market is overdue',
  },
  halted: {
    name: 'Halted',
    about: 'An operator has paused these.',
    empty: 'No market is halted',
  },
};

interface MarketCardProps {
  market: MarketView;
  closedAt?: string;
  disputes?: DisputeView[];
  /** Selects it for confirming. */
  tick?: ReactNode;
}

function MarketCard({ market, closedAt, disputes = [], tick }: MarketCardProps): ReactNode {
  const { id: marketId, title, status, proposal, halted, hidden } = market;
  const isResolved = status === 'resolved';
  const head = (
    <Flex align="start" gap="3">
      {tick}
      <div>
        <MarketLink market={market} />
        <Details>
          {isResolved && <Badge size="sm">Resolved</Badge>}
          {halted && !isResolved && (
            <Badge size="sm" colorPalette="warning">
              Halted
            </Badge>
          )}
          {hidden && <Badge size="sm">Hidden</Badge>}
          {closedAt && status !== 'active' ? (
            <span>
              Closed <Ago time={closedAt} />
            </span>
          ) : (
            <span>End date {formatDate(market.endDate)}</span>
          )}
          <span>{formatCompactDollars(market.volume)} Vol.</span>
          <span>By @{market.creator.handle}</span>
        </Details>
      </div>{' '}
    </Flex>
  );
  const actions = (
    <>
      {!isResolved && <ActionButton action={haltAction(market)} />}
      <ActionButton action={hideAction({ marketId, text: title }, hidden)} />
      <AmendButton market={market} size="sm" />
      <RulingButton market={market} size="sm" variant={status === 'active' ? 'outline' : 'solid'} />
    </>
  );
  return (
    <Card head={head} actions={actions}>
      {proposal && !isResolved && <ProposalSummary market={market} proposal={proposal} />}
      {status !== 'active' && !isResolved && <PriceEvidence market={market} />}
      {!isResolved && <ProposalContext market={market} />}
      <Statements
        label="Disputes"
        statements={disputes.map((dispute) => ({ by: dispute.author ?? '', ...dispute }))}
        total={proposal?.disputeCount ?? 0}
      />
    </Card>
  );
}

function Queue({ kind }: { kind: QueueKind }): ReactNode {
  const { about, empty } = QUEUES[kind];
  const queue = usePagedData(queueQuery, { kind });
  const waiting = kind === 'waiting' ? queue.data?.map(({ market }) => market) : undefined;
  const { bar, tickFor } = useConfirmations(waiting ?? []);
  return (
    <>
      {queue.data?.length !== 0 && (
        <Text fontSize="sm" textStyle="proportional" color="fg.muted">
          {about} The oldest come first.
        </Text>
      )}
      {bar}
      <Cards list={queue} what="the queue" empty={<Empty title={empty} />}>
        {({ id, ...entry }) => (
          <MarketCard key={id} {...entry} tick={waiting && tickFor(entry.market)} />
        )}
      </Cards>
    </>
  );
}

function Queues(): ReactNode {
  const [chosen, choose] = useChoice('queue', QUEUE_KINDS);
  const counts = useData(workloadQuery).data?.markets;
  // Settled once, so that the list does not change under an operator who is reading it.
  const [firstWithWork, setFirstWithWork] = useState<QueueKind>();
  if (counts && !firstWithWork) {
    setFirstWithWork(QUEUE_KINDS.find((kind) => counts[kind] > 0) ?? 'disputed');
  }
  const current = chosen ?? firstWithWork ?? 'disputed';
  return (
    <>
      <Grid
        role="group"
        aria-label="Queues"
        templateColumns="repeat(4, 1fr)"
        gap={{ base: '1.5', md: '3' }}
      >
        {QUEUE_KINDS.map((kind) => (
          <chakra.button
            key={kind}
            type="button"
            aria-pressed={kind === current}
            onClick={() => choose(kind)}
            display="grid"
            px={{ base: '1', md: '4' }}
            py={{ base: '2', md: '3' }}
            bg="bg.panel"
            borderWidth="1px"
            borderRadius="panel"
            textAlign={{ base: 'center', md: 'start' }}
            cursor="pointer"
            _hover={{ borderColor: 'border.emphasized' }}
            _pressed={{ bg: 'brand.subtle', borderColor: 'brand.fg' }}
          >
            <Span textStyle="label">{QUEUES[kind].name}</Span>{' '}
            <Span textStyle="2xl" fontWeight="semibold" color={counts?.[kind] ? 'fg' : 'fg.muted'}>
              {counts?.[kind].toLocaleString('en-US') ?? '–'}
            </Span>
          </chakra.button>
        ))}
      </Grid>
      <Queue kind={current} />
    </>
  );
}

function Found({ search }: { search: string }): ReactNode {
  const empty = <EmptyState icon={SearchX} title={`No markets found for "${search}"`} />;
  return (
    <Cards list={usePagedData(foundMarketsQuery, { search })} what="the markets" empty={empty}>
      {(market) => <MarketCard key={market.id} market={market} />}
    </Cards>
  );
}

export function Markets(): ReactNode {
  const [typed, setTyped] = useState('');
  const search = useDebounced(typed.trim(), 250);
  const toReview = useData(workloadQuery).data?.marketsToReview ?? 0;
  return (
    <Stack gap="3">
      {toReview > 0 && <Review count={toReview} />}
      <SearchField
        label="Find any market"
        limit={MAX_LENGTH.search}
        value={typed}
        onChange={setTyped}
      />
      {search ? <Found search={search} /> : <Queues />}
    </Stack>
  );
}
