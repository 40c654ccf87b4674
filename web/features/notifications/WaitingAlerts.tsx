import { chakra, Flex } from '@chakra-ui/react';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../../data/cache/useData.ts';
import { alertsQuery } from '../../data/queries/alerts.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { AlertList } from './AlertList.tsx';

export function WaitingAlerts(): ReactNode {
  const { data: alerts = [] } = useData(alertsQuery);
  if (alerts.length === 0) return null;
  return (
    <Panel as="details" py="0" css={{ '&[open] > summary svg': { rotate: '180deg' } }}>
      <chakra.summary
        display="flex"
        alignItems="center"
        justifyContent="space-between"
        py="3"
        fontSize="sm"
        fontWeight="semibold"
        cursor="pointer"
        css={{ '&::-webkit-details-marker': { display: 'none' } }}
      >
        Price alerts waiting ({alerts.length})
        <Flex as="span" color="fg.muted">
          <ChevronDown size={18} />
        </Flex>
      </chakra.summary>
      <AlertList alerts={alerts} namesMarkets />
    </Panel>
  );
}
