import { Flex, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import type { Order } from '../order/useOrder.ts';

/** The market of a trade, above its outcome. `children` lead up to the outcome. */
export function TradeSubject({
  order,
  children,
}: {
  order: Order;
  children?: ReactNode;
}): ReactNode {
  const { market, outcome } = order.subject;
  return (
    <Stack gap="2" align="start" p="3" borderRadius="control" borderWidth="1px" bg="bg.panel">
      <Text fontWeight="medium" textStyle="proportional" overflowWrap="anywhere">
        {market.title}
      </Text>
      <Flex align="center" gap="2" maxW="full" whiteSpace="nowrap">
        {children}
        <OutcomeBadge
          outcome={outcome}
          position={order.draft.position}
          outcomeCount={market.outcomeCount}
        />
      </Flex>
    </Stack>
  );
}
