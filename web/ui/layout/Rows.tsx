import { Box, Flex, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Prose } from '../text/Prose.tsx';

/** A list that ends a panel, with a rule above each row. */
export function Rows(props: BoxProps): ReactNode {
  return <Box as="ul" mt="3" mb="-3" {...props} />;
}

interface RowProps {
  name: ReactNode;
  detail?: ReactNode;
  /** What can be done with it. */
  children?: ReactNode;
}

export function Row({ name, detail, children }: RowProps): ReactNode {
  return (
    <Flex as="li" align="center" gap="3" py="3" borderTopWidth="1px">
      <Box flex="1" minW="0">
        <Flex align="center" wrap="wrap" columnGap="2" rowGap="1" fontSize="sm" fontWeight="medium">
          {name}
        </Flex>
        {detail && (
          <Prose mt="0.5" fontSize="xs">
            {detail}
          </Prose>
        )}
      </Box>
      {children}
    </Flex>
  );
}
