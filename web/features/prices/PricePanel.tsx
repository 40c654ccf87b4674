import { Flex, Grid, Skeleton, Span, Stack, Text } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { COIN_NAMES, formatCoinPrice } from '#shared/markets/coins';
import { MINUTE } from '#shared/time';
import type { MarketView, PriceTermsView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { priceTermsQuery } from '../../data/queries/prices.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { Notice, Retry } from '../../ui/feedback/Notice.tsx';
import { useNow } from '../../ui/hooks/useNow.ts';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { SimulatedBadge } from '../../ui/market/SimulatedBadge.tsx';
import { useIsPoolClosed } from '../../ui/market/useIsPoolClosed.ts';
import { marketPath } from '../../ui/paths.ts';
import {
  formatClock,
  formatDateTime,
  formatTimeAgo,
  formatTimeLeft,
} from '../../ui/text/format.ts';
import { SourceFigures } from './SourceFigures.tsx';

type Source = PriceTermsView['sources'][number];

const STALE_MS = 2 * MINUTE;
const NOTE = {
  display: 'block',
  textStyle: 'xs',
  fontWeight: 'normal',
  color: 'fg.muted',
} as const;
const PRICE = { textStyle: { base: 'xl', sm: '2xl' }, fontWeight: 'semibold' } as const;
const FIGURES_HEIGHT = '4.5rem';

const ageOf = ({ latest }: Source, now: number): number =>
  latest ? Math.max(0, now - Date.parse(latest.at)) : Infinity;

/** To a cent, or to as many places as a cheap coin needs. */
function describeGap(price: number, toBeat: number): string {
  const gap = Number(Math.abs(price - toBeat).toFixed(toBeat < 10 ? 6 : 2));
  if (price === toBeat) return 'Now level with it';
  return `Now ${gap > 0 ? formatCoinPrice(gap) : 'just'} ${price > toBeat ? 'above' : 'below'}`;
}

function ToBeat({ terms, source }: { terms: PriceTermsView; source: Source }): ReactNode {
  const { start, latest, name } = source;
  const price = terms.threshold ?? (start && 'price' in start ? start.price : null);
  if (price === null) {
    const known = Date.parse(terms.startsAt ?? terms.endsAt) + MINUTE;
    return (
      <Figure label="Price to beat">
        <Span {...PRICE} color="fg.muted">
          –
        </Span>
        <Span {...NOTE}>{start ? `${name} has none` : `Known after ${formatClock(known)}`}</Span>
      </Figure>
    );
  }
  return (
    <Figure label="Price to beat">
      <Span {...PRICE}>{formatCoinPrice(price)}</Span>
      {latest && (
        <Span
          {...NOTE}
          color={latest.price === price ? 'fg.muted' : latest.price > price ? 'yes.fg' : 'no.fg'}
        >
          {describeGap(latest.price, price)}
        </Span>
      )}
    </Figure>
  );
}

/** Both figures are one source's, since two exchanges' prices differ by more than an hour may move. */
function LivePrices({ terms, now }: { terms: PriceTermsView; now: number }): ReactNode {
  const source = terms.sources.find((each) => ageOf(each, now) < STALE_MS) ?? terms.sources[0];
  if (!source) return null;
  const { latest, name } = source;
  const age = ageOf(source, now);
  return (
    <Grid as="dl" templateColumns="1fr 1fr" gap="3" minH={FIGURES_HEIGHT}>
      <Figure label={`${COIN_NAMES[terms.coin]} price`}>
        <Span {...PRICE}>{latest ? formatCoinPrice(latest.price) : '–'}</Span>
        <Span {...NOTE} color={age < STALE_MS ? 'fg.muted' : 'warning.fg'}>
          {latest
            ? `${name}, ${age < MINUTE ? `${Math.floor(age / 1000)}s ago` : formatTimeAgo(latest.at, now)}`
            : 'No source has answered'}
        </Span>
      </Figure>
      <ToBeat terms={terms} source={source} />
    </Grid>
  );
}

function PoolNote({ market }: { market: MarketView }): ReactNode {
  const isPoolClosed = useIsPoolClosed(market);
  if (!market.poolClosesAt || market.status !== 'active') return null;
  return (
    <Text textStyle="xs" color="fg.muted" fontVariantNumeric="normal">
      {isPoolClosed
        ? 'The period has begun, so only traders’ orders trade. The odds are their last trade, or a better offer since.'
        : `The pool trades until ${formatDateTime(market.poolClosesAt)}, when the period begins. After that you can buy or sell only if another trader will, and your open orders stay in the book.`}
    </Text>
  );
}

function NextPeriod({ kind, next }: PriceTermsView): ReactNode {
  if (!next) return null;
  return (
    <LinkButton
      to={marketPath({ id: next.marketId })}
      variant="plain"
      size="sm"
      gap="0.5"
      px="0"
      ms="auto"
    >
      {kind === 'hourly'
        ? `The hour from ${formatClock(next.startsAt)}`
        : `The day from ${formatDateTime(next.startsAt)}`}
      <ChevronRight />
    </LinkButton>
  );
}

/** The coin's price beside a price market's odds, and after its end the figures that settle it. */
export function PricePanel({ market }: { market: MarketView }): ReactNode {
  const { data: terms, error, refetch } = useData(priceTermsQuery, { marketId: market.id });
  const now = useNow(1_000);
  const hasEnded = Date.parse(market.endDate) <= now;

  function figures(): ReactNode {
    if (terms && hasEnded) return <SourceFigures terms={terms} />;
    if (terms) return <LivePrices terms={terms} now={now} />;
    if (!error) return <Skeleton h={FIGURES_HEIGHT} />;
    return (
      <Notice
        status="warning"
        title="Unable to load the price"
        action={<Retry onRetry={refetch} />}
      />
    );
  }

  return (
    <Panel as="section" aria-label="Price" pt="1.5">
      <Stack gap="2">
        <Flex align="center" justify="space-between" wrap="wrap" columnGap="3" minH="touch">
          <Flex align="center" gap="2" textStyle="label">
            {formatTimeLeft(market.endDate, now)}
            {terms?.simulated && <SimulatedBadge />}
          </Flex>
          {terms && <NextPeriod {...terms} />}
        </Flex>
        {figures()}
        <PoolNote market={market} />
      </Stack>
    </Panel>
  );
}
