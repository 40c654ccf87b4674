import { Badge, Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { countIn, OPERATOR_QUEUES, QUEUE_NAMES, queuePath } from '#shared/operator-queues';
import { useData } from '../../../data/cache/useData.ts';
import { workloadQuery } from '../../../data/queries/operator.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { formatCount } from '../../../ui/text/format.ts';
import { Empty } from '../cards.tsx';

/** First on the console's first page, so that no chart hides what somebody's money waits on. */
export function Waiting(): ReactNode {
  return (
    <Loaded query={useData(workloadQuery)} what="what waits for you" rows={1} rowHeight="3.375rem">
      {(workload) => {
        const names = QUEUE_NAMES.filter((name) => countIn(workload, name) > 0);
        if (names.length === 0) return <Empty title="Nothing waits for an operator" />;
        return (
          <Panel
            as="section"
            aria-label="Waiting for you"
            title="Waiting for you"
            borderColor="warning.border"
          >
            <Flex wrap="wrap" gap="2">
              {names.map((name) => (
                <LinkButton
                  key={name}
                  to={queuePath(name)}
                  variant="outline"
                  w={{ base: 'full', sm: 'auto' }}
                  justifyContent="space-between"
                  whiteSpace="normal"
                  textAlign="start"
                >
                  {OPERATOR_QUEUES[name].news}{' '}
                  <Badge colorPalette="warning" borderRadius="full">
                    {formatCount(countIn(workload, name))}
                  </Badge>
                </LinkButton>
              ))}
            </Flex>
          </Panel>
        );
      }}
    </Loaded>
  );
}
