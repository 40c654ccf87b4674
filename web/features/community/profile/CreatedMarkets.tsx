import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { CreatedMarketView } from '#shared/views';
import { usePagedData } from '../../../data/cache/useData.ts';
import { createdMarketsQuery } from '../../../data/queries/people.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatCompactDollars, formatDate } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { CreatorRecord } from '../../resolution/index.ts';

type State = CreatedMarketView['status'] | NonNullable<CreatedMarketView['verdict']>;

const STATES: Record<State, [label: string, palette: string]> = {
  active: ['Open', 'brand'],
  closed: ['Closed', 'gray'],
  proposed: ['Proposed', 'gray'],
  disputed: ['Disputed', 'warning'],
  resolved: ['Resolved', 'gray'],
  stood: ['Result stood', 'yes'],
  overturned: ['Overturned', 'warning'],
};

function CreatedMarket({ market }: { market: CreatedMarketView }): ReactNode {
  const [label, palette] = STATES[market.verdict ?? market.status];
  return (
    <Row
      name={
        <AppLink to={marketPath(market)} textStyle="proportional" overflowWrap="anywhere">
          {market.title}
        </AppLink>
      }
      detail={`${formatCompactDollars(market.volume)} Vol. · Opened ${formatDate(market.createdAt)}`}
    >
      <Badge colorPalette={palette} flexShrink="0">
        {label}
      </Badge>
    </Row>
  );
}

export function CreatedMarkets({ handle }: { handle: string }): ReactNode {
  const list = usePagedData(createdMarketsQuery, { handle });
  return (
    <Panel as="section" aria-label="Markets created" title="Markets created">
      <CreatorRecord handle={handle} hidesEmpty mb="2" textStyle="sm" />
      <Loaded query={list} what="their markets" rows={1}>
        {(markets) =>
          markets.length === 0 ? (
            <Prose>None yet.</Prose>
          ) : (
            <Rows>
              {markets.map((market) => (
                <CreatedMarket key={market.id} market={market} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore list={list}>Show more markets</ShowMore>
    </Panel>
  );
}
