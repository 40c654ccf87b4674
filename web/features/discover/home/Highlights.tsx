import { Box, type SystemStyleObject } from '@chakra-ui/react';
import { memo, type ReactNode } from 'react';
import { dayChange, leadingMove } from '#shared/markets/moves';
import { byProbability, outcomeLabel, yesNoPair } from '#shared/markets/outcomes';
import type { HighlightsView, MarketView, OutcomeView } from '#shared/views';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { Sparkline } from '../../../ui/market/Sparkline.tsx';
import { formatCompactDollars, formatPercent, formatTimeLeft } from '../../../ui/text/format.ts';
import { resultOf } from '../cards/result.ts';
import { dayTrendOf } from '../cards/trend.ts';
import { useHeld } from '../cards/useHeld.ts';
import { Row, RowList } from './RowList.tsx';
import { ROW_STYLES } from './rowStyles.ts';
import { ROWS_AT_FIRST } from './sections.ts';

/** Side by side. Where they do not fit, the row scrolls. */
const STYLES = {
  ...ROW_STYLES,
  display: 'flex',
  alignItems: 'flex-start',
  gap: '3',
  mx: '-4',
  mb: '5',
  px: '4',
  pb: '1',
  overflowX: 'auto',
  scrollSnapType: 'x mandatory',
  scrollPaddingInline: '4',
  scrollbarWidth: { base: 'none', md: 'thin' },
  '& > section': { flex: '1 0 min(22rem, 92%)', alignSelf: 'stretch', scrollSnapAlign: 'start' },
} satisfies SystemStyleObject;

const SECTIONS = [
  { list: 'movers', title: 'Movers', note: 'in 24 hours' },
  { list: 'endingSoon', title: 'Ending soon' },
  { list: 'pinned', title: 'Featured' },
] as const;

function outcomeToShow(market: MarketView, isMover: boolean): OutcomeView | undefined {
  const moved = isMover ? leadingMove(market.outcomes, dayChange)?.outcome : undefined;
  return moved ?? yesNoPair(market)?.yes ?? byProbability(market.outcomes)[0];
}

interface HighlightProps {
  market: MarketView;
  list: keyof HighlightsView;
  now: number;
  isHeld: boolean;
}

const Highlight = memo(function Highlight(props: HighlightProps): ReactNode {
  const { market, list, now, isHeld } = props;
  const outcome = outcomeToShow(market, list === 'movers');
  const result = resultOf(market, now);
  if (result || !outcome) return <Row market={market} detail={result?.headline} />;

  const trend = dayTrendOf(outcome);
  const fact =
    list === 'endingSoon'
      ? formatTimeLeft(market.endDate, now)
      : `${formatCompactDollars(market.volume)} Vol.`;
  const detail = (
    <>
      {outcomeLabel(outcome, 'yes', market.outcomes.length)} · {fact}
      {isHeld && <b> · Held</b>}
    </>
  );
  return (
    <Row market={market} detail={detail}>
      {list === 'movers' && (
        <Sparkline outcome={outcome} className={`sparkline ${trend?.className ?? ''}`} />
      )}
      <span className="figures">
        <b>{formatPercent(outcome.probability)}</b>{' '}
        <span className={trend?.className}>{trend?.text}</span>
      </span>
    </Row>
  );
});

/** The sections that have any market. */
export function Highlights({ highlights }: { highlights: HighlightsView }): ReactNode {
  const [now, held] = [useNow(), useHeld()];
  const sections = SECTIONS.filter(({ list }) => highlights[list].length > 0);
  if (sections.length === 0) return null;
  return (
    <Box css={STYLES}>
      {sections.map(({ list, ...heading }) => (
        <RowList
          key={list}
          {...heading}
          shownAtFirst={ROWS_AT_FIRST}
          rows={highlights[list].map((market) => (
            <Highlight
              key={market.id}
              market={market}
              list={list}
              now={now}
              isHeld={market.id in held}
            />
          ))}
        />
      ))}
    </Box>
  );
}
