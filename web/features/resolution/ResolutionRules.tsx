import { Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { isPriceMarket } from '#shared/markets/price-markets';
import { isGame } from '#shared/markets/sports';
import type { CreatorRecordView, MarketView, SiteView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { creatorRecordQuery } from '../../data/queries/resolution.ts';
import { useSite } from '../../data/queries/site.ts';
import { formatDuration } from './durations.ts';

function procedure(market: MarketView, site: SiteView, creator: CreatorRecordView): string {
  if (isPriceMarket(market)) {
    return 'Trading stops at the end date. The price feed proposes the result on which both sources agree, and holders can dispute it before it becomes final.';
  }
  if (isGame(market)) {
    return 'Trading stops at kick-off. The scores feed proposes the final score as the result, and holders can dispute it before it becomes final.';
  }
  const { disputeSeconds, rulingSeconds } = site;
  if (creator.isOperator) {
    const wait =
      rulingSeconds === 0
        ? 'Their ruling pays at once.'
        : `Their ruling waits ${formatDuration(Math.max(disputeSeconds, rulingSeconds))} before it pays, and holders can object. Another operator, if there is one, decides an objection.`;
    return `Trading stops at the end date, or sooner if there is a ruling. The creator is an operator, so this market’s maker can also be its judge. ${wait}`;
  }
  const orTrusted = creator.trusted
    ? ' An operator trusts this creator, so it is also final if that time passes after the end date with no dispute.'
    : '';
  return `Trading stops at the end date, or sooner if a result is proposed. The creator proposes the result with evidence, and holders have ${formatDuration(disputeSeconds)} to dispute it. It is final when an operator confirms it, or after the end date once those who have not accepted it would lose under $1 together.${orTrusted}`;
}

/** How a market will be decided, for those who have yet to trade in it. */
export function ResolutionRules({ market }: { market: MarketView }): ReactNode {
  const site = useSite().data;
  const creator = useData(creatorRecordQuery, { handle: market.creator.handle }).data;
  const wait = site?.rulingSeconds
    ? `, and waits at least ${formatDuration(site.rulingSeconds)} before it pays`
    : '';
  return (
    <Stack gap="2" textStyle="prose" color="fg.muted">
      {site && creator && <Text>{procedure(market, site, creator)}</Text>}
      <Text>
        An operator decides every dispute. A ruling can come at any time{wait}. Each winning share
        pays $1.00, and tied outcomes share it.
      </Text>
    </Stack>
  );
}
