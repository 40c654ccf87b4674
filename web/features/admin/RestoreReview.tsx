// After a restore, an operator goes through the markets that were open in the copy.
import { Badge, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MAX_RESUMED_AT_ONCE } from '#shared/controls';
import { outcomeLabel } from '#shared/markets/outcomes';
import { isPriceMarket } from '#shared/markets/price-markets';
import { isGame } from '#shared/markets/sports';
import type { MarketView, ReviewEntryView } from '#shared/views';
import { api } from '../../data/api/client.ts';
import { usePagedData } from '../../data/cache/useData.ts';
import { reviewQuery } from '../../data/queries/operator.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { formatDateTime, formatDollars, formatPercent } from '../../ui/text/format.ts';
import { plural } from '../../ui/text/plural.ts';
import { ActionButton, type Action } from '../community/index.ts';
import { finalVerdict, ProposalSummary, RulingButton } from '../resolution/index.ts';
import { Card, Cards, Details, Empty, MarketLink } from './cards.tsx';
import { Tick, type TickProps } from './Tick.tsx';

const OUTCOMES_SHOWN = 4;

const ON_RESUMING: Record<MarketView['status'], string> = {
  active:
    'Once resumed, it trades from these prices. If its result is known by now, resolve it instead.',
  closed: 'It has ended. Once resumed, it still waits for a result.',
  proposed:
    'Once resumed, its dispute window starts again. Any dispute made after the backup is lost.',
  disputed: 'Once resumed, it still waits for your ruling.',
  resolved:
    'Its result was final before the backup. Once resumed, it pays the rest of its holders.',
};

function resumeAction(entries: ReviewEntryView[], label: string): Action {
  const [only] = entries.length === 1 ? entries : [];
  const markets = plural(entries.length, 'market');
  return {
    label,
    title: `Resume ${markets}`,
    subject: only?.market.title ?? 'Those that you selected',
    effect: only
      ? describeReopening(only)
      : 'They trade again from the prices shown, dispute windows start again, and payouts go on. Leave out any whose result is known by now.',
    submitLabel: `Resume ${markets}`,
    done: `${markets} resumed`,
    send: (reason) =>
      api.call('POST /api/operator/review/resume', {
        marketIds: entries.map(({ market }) => market.id),
        reason,
      }),
  };
}

function describeReopening({ market, staysHalted }: ReviewEntryView): string {
  return staysHalted && market.status !== 'resolved'
    ? 'An operator has halted it too, so it stays halted.'
    : ON_RESUMING[market.status];
}

function MarketState({ market }: { market: MarketView }): ReactNode {
  const verdict = finalVerdict(market);
  if (verdict) return <Text fontWeight="semibold">Resolved: {verdict.label}</Text>;
  const likeliest = market.outcomes.toSorted((a, b) => +b.probability - +a.probability);
  return (
    <Flex wrap="wrap" columnGap="4" overflowWrap="anywhere">
      {likeliest.slice(0, OUTCOMES_SHOWN).map((outcome) => (
        <span key={outcome.id}>
          {outcomeLabel(outcome)}{' '}
          <Span fontWeight="semibold">{formatPercent(outcome.probability)}</Span>
        </span>
      ))}
      {likeliest.length > OUTCOMES_SHOWN && (
        <Span color="fg.muted">and {likeliest.length - OUTCOMES_SHOWN} more</Span>
      )}
    </Flex>
  );
}

type EntryProps = Pick<TickProps, 'checked' | 'onChange'> & { entry: ReviewEntryView };

function Entry({ entry, ...tick }: EntryProps): ReactNode {
  const { market, collateral } = entry;
  const { status, proposal } = market;
  const head = (
    <Flex align="start" gap="3">
      <Tick label={`Select ${market.title}`} {...tick} />
      <div>
        <MarketLink market={market} />
        <Details>
          {isGame(market) && <Badge size="sm">Scores feed</Badge>}
          {isPriceMarket(market) && <Badge size="sm">Price feed</Badge>}
          <span>End date {formatDateTime(market.endDate)}</span>
          <span>{formatDollars(collateral)} to pay out</span>
        </Details>
      </div>
    </Flex>
  );
  const actions = (
    <>
      <RulingButton market={market} size="sm" />
      <ActionButton action={resumeAction([entry], 'Resume')} />
    </>
  );
  return (
    <Card head={head} actions={actions}>
      <MarketState market={market} />
      {proposal && status !== 'resolved' && <ProposalSummary market={market} proposal={proposal} />}
      <Text textStyle="proportional" color="fg.muted">
        {describeReopening(entry)}
      </Text>
    </Card>
  );
}

export function Review({ count }: { count: number }): ReactNode {
  const queue = usePagedData(reviewQuery);
  const [ticked, setTicked] = useState<string[]>([]);
  const shown = queue.data ?? [];
  const selected = shown.filter(({ id }) => ticked.includes(id)).slice(0, MAX_RESUMED_AT_ONCE);
  const selectable = shown.slice(0, MAX_RESUMED_AT_ONCE).map(({ id }) => id);
  const copyTakenAt = shown[0]?.market.review?.copyTakenAt;
  return (
    <Stack as="section" aria-label="Review after the restore" gap="3" mb="5">
      <Notice status="warning" title={`${plural(count, 'market')} to review after the restore`}>
        {copyTakenAt && `The backup is from ${formatDateTime(copyTakenAt)}. `}
        Later trades, disputes, results, halts and suspensions are lost. A market neither trades nor
        pays until you resume or resolve it.
      </Notice>
      <Flex align="center" justify="space-between" gap="3" ps="4">
        <Tick
          label="Select all shown"
          checked={selected.length > 0 && selected.length === selectable.length}
          onChange={(all) => setTicked(all ? selectable : [])}
        >
          Select all shown
        </Tick>
        <ActionButton
          action={resumeAction(
            selected,
            selected.length > 0 ? `Resume ${selected.length} selected` : 'Resume selected',
          )}
          variant="solid"
          colorPalette="brand"
          disabled={selected.length === 0}
        >
          <Play />
        </ActionButton>
      </Flex>
      <Cards list={queue} what="the markets" empty={<Empty title="Every market is reviewed" />}>
        {({ id, ...entry }) => (
          <Entry
            key={id}
            entry={entry}
            checked={selected.some((each) => each.id === id)}
            onChange={(on) =>
              setTicked(on ? [...ticked, id] : ticked.filter((each) => each !== id))
            }
          />
        )}
      </Cards>
    </Stack>
  );
}
