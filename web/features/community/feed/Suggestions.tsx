import type { ReactNode } from 'react';
import type { LeaderView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { leaderboardQuery } from '../../../data/queries/leaderboard.ts';
import { traderQuery } from '../../../data/queries/people.ts';
import { useUser } from '../../../data/session/session.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { RelationButton } from '../people/RelationButton.tsx';
import { TraderLink } from '../people/TraderLink.tsx';

const SUGGESTED = 5;

function Suggestion({ handle, demo, profit }: LeaderView): ReactNode {
  const { data: trader } = useData(traderQuery, { handle });
  if (trader?.relation === 'mute' || trader?.relation === 'block') return null;
  return (
    <Row
      name={<TraderLink handle={handle} demo={demo} />}
      detail={
        <>
          <Change value={profit} /> all time
        </>
      }
    >
      <RelationButton
        handle={handle}
        kind="follow"
        holds={trader?.relation === 'follow'}
        disabled={!trader}
      />
    </Row>
  );
}

/** The head of the leaderboard, as a first few to follow. */
export function Suggestions(): ReactNode {
  const own = useUser()?.handle;
  const { leaders = [] } = useData(leaderboardQuery, { period: 'all' }).data ?? {};
  const others = leaders.filter(({ handle }) => handle !== own).slice(0, SUGGESTED);
  if (others.length === 0) return null;
  return (
    <Panel as="section" aria-label="Top traders" title="Top traders">
      <Rows>
        {others.map((leader) => (
          <Suggestion key={leader.handle} {...leader} />
        ))}
      </Rows>
    </Panel>
  );
}
