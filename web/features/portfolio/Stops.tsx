import { Box } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { StopView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { openStopsQuery } from '../../data/queries/stops.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { formatShares, formatTickCents } from '../../ui/text/format.ts';
import { CancelStopButton, StopName } from '../trade/index.ts';
import { MarketLink, Records, type Column } from './Records.tsx';

const STOP_COLUMNS: Column<StopView>[] = [
  {
    name: 'Market',
    isText: true,
    cell: (stop) => <MarketLink id={stop.marketId} title={stop.marketTitle} />,
  },
  { name: 'Stop', isText: true, cell: (stop) => <StopName stop={stop} /> },
  { name: 'Trigger', cell: ({ triggerPrice }) => formatTickCents(triggerPrice) },
  { name: 'Worst Price', cell: ({ worstPrice }) => formatTickCents(worstPrice) },
  { name: 'Shares', cell: ({ shares }) => formatShares(shares) },
];

/** Stands above the open orders, and only when there are any. */
export function Stops(): ReactNode {
  const stops = useData(openStopsQuery);
  if (stops.isPending || stops.data?.length === 0) return null;
  return (
    <Box mb="6">
      <Loaded query={stops} what="your stops">
        {(list) => (
          <Records
            title="Stops"
            rows={list}
            columns={STOP_COLUMNS}
            actions={(stop) => <CancelStopButton stop={stop} />}
            empty={null}
          />
        )}
      </Loaded>
    </Box>
  );
}
