import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export function SimulatedBadge(): ReactNode {
  return (
    <Badge size="sm" colorPalette="warning">
      Simulated prices
    </Badge>
  );
}
