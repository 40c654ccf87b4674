import { Flex, Heading, Span, Text } from '@chakra-ui/react';
import { Clock } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { byProbability, yesNoPair } from '#shared/markets/outcomes';
import type { MarketView } from '#shared/views';
import { useIsPaused } from '../../../data/queries/pause.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatCompactDollars, formatTimeLeft } from '../../../ui/text/format.ts';
import { BetButtons } from './BetButton.tsx';
import { cardKind } from './cardKind.ts';
import { OptionList } from './OptionList.tsx';
import { PAUSED, resultOf, type Result } from './result.ts';
import { Chance, HeadToHead } from './TwoOutcomes.tsx';
import { WatchButton } from './WatchButton.tsx';

function Odds({ market }: { market: MarketView }): ReactNode {
  const pair = yesNoPair(market);
  if (pair && cardKind(market) === 'head-to-head') return <HeadToHead {...pair} />;
  if (pair) return <Chance outcome={pair.yes} caption="chance" />;
  const [leader] = byProbability(market.outcomes);
  return leader && <Chance outcome={leader} caption={leader.name} />;
}

function Trading({ market }: { market: MarketView }): ReactNode {
  if (cardKind(market) === 'multi-option') return <OptionList market={market} />;
  return (
    <Flex direction="column" justify="flex-end" flex="1" gap="4">
      <Odds market={market} />
      <BetButtons market={market} />
    </Flex>
  );
}

function Ended({ label, headline, tone }: Result): ReactNode {
  return (
    <Flex
      direction="column"
      align="center"
      justify="center"
      flex="1"
      minH="28"
      p="3"
      borderRadius="control"
      colorPalette={tone}
      bg="colorPalette.subtle"
      color="colorPalette.fg"
      textAlign="center"
    >
      <Text textStyle="xs" fontWeight="medium">
        {label}
      </Text>
      <Text
        lineClamp={2}
        textStyle="xl"
        fontWeight="bold"
        fontVariantNumeric="normal"
        overflowWrap="anywhere"
      >
        {headline}
      </Text>
    </Flex>
  );
}

interface MarketCardProps {
  market: MarketView;
  now: number;
  titleAs: 'h2' | 'h3';
}

/** Memoised, so that a price tick draws its own card again and not the whole grid. */
export const MarketCard = memo(function MarketCard(props: MarketCardProps): ReactNode {
  const { market, now, titleAs } = props;
  const isPaused = useIsPaused(market);
  const result = resultOf(market, now) ?? (isPaused ? PAUSED : undefined);
  return (
    <Panel as="article" interactive display="flex" flexDirection="column" pb="1.5">
      <Flex align="flex-start" gap="3" mb="3">
        <Flex
          role="img"
          aria-label={market.category.name}
          align="center"
          justify="center"
          flexShrink="0"
          boxSize="10"
          borderRadius="control"
          bg="bg.muted"
          textStyle="xl"
        >
          {market.category.emoji}
        </Flex>
        <Heading as={titleAs} size="sm" alignSelf="center" lineClamp={3}>
          {/* The link covers the card. The buttons come later in the page, so they lie above it. */}
          <AppLink
            to={marketPath(market)}
            title={market.title}
            _after={{ content: '""', position: 'absolute', inset: '0', borderRadius: 'panel' }}
            _focusVisible={{
              outline: 'none',
              _after: { outline: '2px solid {colors.border.focus}', outlineOffset: '-2px' },
            }}
          >
            {market.title}
          </AppLink>
        </Heading>
      </Flex>
      {result ? <Ended {...result} /> : <Trading market={market} />}
      <Flex align="center" gap="3" mt="auto" pt="1.5" textStyle="xs" color="fg.muted">
        <Span>{formatCompactDollars(market.volume)} Vol.</Span>
        {!result && (
          <Flex as="span" align="center" gap="1">
            <Clock size={12} />
            {formatTimeLeft(market.endDate, now)}
          </Flex>
        )}
        <WatchButton market={market} />
      </Flex>
    </Panel>
  );
});
