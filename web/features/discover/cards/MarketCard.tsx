import { memo, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { MarketView } from '#shared/views';
import { useIsPaused } from '../../../data/queries/pause.ts';
import { Picture } from '../../../ui/graphics/Picture.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatCompactDollars, formatTimeLeft } from '../../../ui/text/format.ts';
import { cardKind } from './cardKind.ts';
import { OptionList } from './OptionList.tsx';
import { PAUSED, resultOf } from './result.ts';
import { TwoOutcomes } from './TwoOutcomes.tsx';
import { WatchButton } from './WatchButton.tsx';

interface MarketCardProps {
  market: MarketView;
  now: number;
  titleAs: 'h2' | 'h3';
  /** What the trader holds in it. */
  held: string | undefined;
}

/** Styled by its grid. Memoised, so that a price tick draws its own card again and no other. */
export const MarketCard = memo(function MarketCard(props: MarketCardProps): ReactNode {
  const { market, now, titleAs: Title, held } = props;
  const isPaused = useIsPaused(market);
  const result = resultOf(market, now) ?? (isPaused ? PAUSED : undefined);
  const Trading = cardKind(market) === 'multi-option' ? OptionList : TwoOutcomes;
  return (
    <article className="card">
      <header>
        <Picture url={market.imageUrl} size="2.5rem">
          {market.category.emoji}
        </Picture>
        <Title className="title">
          <Link to={marketPath(market)} title={market.title}>
            {market.title}
          </Link>
        </Title>
      </header>
      {result ? (
        <p className={`ended ${result.tone}`}>
          {result.label} <b>{result.headline}</b>
        </p>
      ) : (
        <Trading market={market} />
      )}
      <footer>
        <span>{formatCompactDollars(market.volume)} Vol.</span>
        {!result && <span>{formatTimeLeft(market.endDate, now)}</span>}
        {held && <span className="held">You hold {held}</span>}
        <WatchButton market={market} />
      </footer>
    </article>
  );
});
