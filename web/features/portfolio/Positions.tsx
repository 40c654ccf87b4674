import { Badge, Button, Flex, Span, Text } from '@chakra-ui/react';
import { ChartLine, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { PositionView } from '#shared/views';
import { usePositions } from '../../data/queries/portfolio.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { useNow } from '../../ui/hooks/useNow.ts';
import { marketPath } from '../../ui/paths.ts';
import { SharePositionButton } from '../sharing/index.ts';
import { FreeCash, SellDialog, StopButton, useStopSheet } from '../trade/index.ts';
import { COLUMNS, POSITION_FIGURES } from './columns.tsx';
import { DayChange } from './DayChange.tsx';
import { PositionRow } from './PositionRow.tsx';
import { Records, SortArrow, type Column, type Sorting } from './Records.tsx';
import { DEFAULT_SORT, nextSort, sorted } from './sorting.ts';

const OUTCOME: Column<PositionView> = {
  ...COLUMNS.outcome,
  cell: (held) => (
    <Flex direction="column" align="start" gap="0.5">
      {COLUMNS.outcome.cell(held)}
      <DayChange held={held} />
    </Flex>
  ),
};
const POSITION_COLUMNS = [COLUMNS.market, OUTCOME, ...POSITION_FIGURES];

const PHONE_SORTS = [
  ['pl', 'P&L'],
  ['value', 'Value'],
  ['amount', 'Amount'],
] as const;

function SortButtons({ sort, onSort }: Sorting): ReactNode {
  return (
    <Flex role="group" aria-label="Sort by" me="-1.5">
      {PHONE_SORTS.map(([key, label]) => (
        <Button
          key={key}
          size="xs"
          gap="0.5"
          px="1.5"
          variant="ghost"
          colorPalette={sort.key === key ? 'brand' : 'gray'}
          aria-pressed={sort.key === key}
          onClick={() => onSort(key)}
        >
          {label} {sort.key === key && <SortArrow sort={sort} sortKey={key} />}
          {sort.key === key && <Span srOnly>{sort.direction}</Span>}
        </Button>
      ))}
    </Flex>
  );
}

interface ActionsProps {
  held: PositionView;
  onSell: () => void;
  onStop: () => void;
}

function Actions({ held, onSell, onStop }: ActionsProps): ReactNode {
  const { title, status } = held.market;
  return (
    <Flex align="center" justify="end" gap="1" flexShrink="0">
      <LinkButton
        to={marketPath(held.market)}
        size="xs"
        px="0"
        me="auto"
        variant="plain"
        hideFrom="md"
      >
        View market <ChevronRight />
      </LinkButton>
      <SharePositionButton held={held} />
      {status === 'active' && (
        <StopButton held={held} size="xs" aria-label={`Set a stop: ${title}`} onClick={onStop}>
          <Span srOnly={{ base: false, md: true, lg: false }}>Stop</Span>
        </StopButton>
      )}
      {status === 'active' ? (
        <Button size="xs" px="3" variant="outline" aria-label={`Sell: ${title}`} onClick={onSell}>
          Sell
        </Button>
      ) : (
        <Badge>{status === 'resolved' ? 'Paying out' : 'Awaiting result'}</Badge>
      )}
      <LinkButton
        to={marketPath(held.market)}
        size="xs"
        px="0"
        variant="ghost"
        aria-label="View market"
        hideBelow="lg"
      >
        <ChevronRight />
      </LinkButton>
    </Flex>
  );
}

export function Positions(): ReactNode {
  const positions = usePositions({ status: 'active' });
  const [sort, setSort] = useState(DEFAULT_SORT);
  const [selling, setSelling] = useState<PositionView>();
  const stops = useStopSheet();
  const sorting: Sorting = { sort, onSort: (key) => setSort(nextSort(sort, key)) };
  const now = useNow();
  const actions = (held: PositionView): ReactNode => (
    <Actions held={held} onSell={() => setSelling(held)} onStop={() => stops.open(held)} />
  );
  return (
    <>
      <FreeCash positions={positions.data ?? []} namesMarket />
      <Loaded query={positions} what="your positions" rowHeight="16">
        {(list) => (
          <Records
            title="Active Positions"
            rows={sorted(list, sort)}
            columns={POSITION_COLUMNS}
            sorting={sorting}
            toolbar={<SortButtons {...sorting} />}
            actions={actions}
            phoneRow={(held) => (
              <PositionRow key={held.id} held={held} now={now} actions={actions(held)} />
            )}
            empty={
              <EmptyState
                icon={ChartLine}
                title="No active positions"
                description="Start trading to see your positions here"
              >
                <LinkButton to="/" variant="outline">
                  Browse markets
                </LinkButton>
              </EmptyState>
            }
          />
        )}
      </Loaded>
      {positions.data?.[0] && (
        <Text mt="3" textStyle="xs" color="fg.muted">
          Current Value prices every share at the market price. Exit Value is what selling them all
          now would bring, since a sale moves the price. Today is the past 24 hours.
        </Text>
      )}
      {selling && <SellDialog held={selling} onClose={() => setSelling(undefined)} />}
      {stops.sheet}
    </>
  );
}
