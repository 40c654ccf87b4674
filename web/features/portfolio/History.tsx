import { Archive } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PositionView } from '#shared/views';
import { usePositions } from '../../data/queries/portfolio.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { formatDate, formatDollars } from '../../ui/text/format.ts';
import { SharePositionButton } from '../sharing/index.ts';
import { COLUMNS } from './columns.tsx';
import { Records, type Column } from './Records.tsx';

const HISTORY_COLUMNS: Column<PositionView>[] = [
  COLUMNS.market,
  COLUMNS.outcome,
  COLUMNS.amount,
  { name: 'Payout', cell: ({ payout }) => formatDollars(payout ?? 0n) },
  COLUMNS.profit,
  { name: 'Date', isAside: true, cell: ({ settledAt }) => formatDate(settledAt) },
];

const lastSettledFirst = (a: PositionView, b: PositionView): number =>
  (b.settledAt ?? '').localeCompare(a.settledAt ?? '');

export function History(): ReactNode {
  return (
    <Loaded query={usePositions({ status: 'settled' })} what="your history" rowHeight="16">
      {(list) => (
        <Records
          title="Settlement History"
          rows={[...list].sort(lastSettledFirst)}
          columns={HISTORY_COLUMNS}
          actions={(held) => <SharePositionButton held={held} />}
          empty={
            <EmptyState
              icon={Archive}
              title="No settled positions"
              description="Your settlement history will appear here"
            />
          }
        />
      )}
    </Loaded>
  );
}
