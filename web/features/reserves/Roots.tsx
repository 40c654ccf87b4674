import { Badge, Box, Flex, Span, Text } from '@chakra-ui/react';
import { Network } from 'lucide-react';
import type { ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { ReserveRootView } from '#shared/views';
import { usePagedData } from '../../data/cache/useData.ts';
import { rootsQuery } from '../../data/queries/reserves.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatDateTime, formatDollars } from '../../ui/text/format.ts';
import { Hash } from './Hash.tsx';

function Root({ root, isLatest }: { root: ReserveRootView; isLatest: boolean }): ReactNode {
  const { edition, total, onChain, owed, createdAt, ledgerHead } = root;
  const batch = ledgerHead.seq.toLocaleString('en-US');
  return (
    <Box as="li" _notFirst={{ mt: '3', pt: '3', borderTopWidth: '1px' }}>
      <Flex align="center" gap="2" textStyle="sm" fontWeight="semibold">
        Root {edition}
        {isLatest && (
          <Badge size="sm" colorPalette="brand">
            Latest
          </Badge>
        )}
        {fromDecimal(onChain) < fromDecimal(owed) && (
          <Badge size="sm" colorPalette="no">
            Short
          </Badge>
        )}
        <Span ms="auto">{formatDollars(total)}</Span>
      </Flex>
      <Hash
        label={`${formatDateTime(createdAt)} · batch ${batch}`}
        value={root.hash}
        name={`root ${edition}`}
      />
    </Box>
  );
}

export function Roots(): ReactNode {
  const roots = usePagedData(rootsQuery);
  return (
    <Panel title="Published roots">
      <Text mt="-1" mb="3" fontSize="sm" textStyle="prose" color="fg.muted">
        A root is a fingerprint of every balance and of their sum. Everybody should see the same
        ones, so compare yours with a friend's.
      </Text>
      <Loaded query={roots} what="the roots">
        {(items) =>
          items.length === 0 ? (
            <EmptyState
              icon={Network}
              title="No root yet"
              description="The first is published soon after the first deposit."
              py="6"
            />
          ) : (
            <>
              <ol aria-label="Roots, newest first">
                {items.map((root, index) => (
                  <Root key={root.id} root={root} isLatest={index === 0} />
                ))}
              </ol>
              <ShowMore list={roots}>Show earlier roots</ShowMore>
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
