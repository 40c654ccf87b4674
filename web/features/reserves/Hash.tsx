import { Box, Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CopyButton } from '../../ui/buttons/CopyButton.tsx';

interface HashProps {
  label: string;
  value: string;
  /** Completes "Copy ...". */
  name: string;
  children?: ReactNode;
}

/** In full, because its use is to be compared. */
export function Hash({ label, value, name, children }: HashProps): ReactNode {
  return (
    <Flex align="center" gap="2" minW="0">
      <Box flex="1" minW="0">
        <Box textStyle="label" letterSpacing="normal">
          {label}
        </Box>
        <Box fontFamily="mono" textStyle="xs" overflowWrap="anywhere">
          {children ?? value}
        </Box>
      </Box>
      <CopyButton value={value} label={`Copy ${name}`} iconOnly />
    </Flex>
  );
}
