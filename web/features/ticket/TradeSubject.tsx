import { Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** The market of a trade, above its outcome. */
export function TradeSubject({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack gap="2" align="start" p="3" borderRadius="control" borderWidth="1px" bg="bg.panel">
      <Text fontWeight="medium" textStyle="words" overflowWrap="anywhere">
        {title}
      </Text>
      {children}
    </Stack>
  );
}
