import { Button, Flex, Span, type FlexProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useConnected } from '../../chain/connection.ts';
import { openDialog } from '../../data/dialogs.ts';
import { RefreshBalance } from './RefreshBalance.tsx';
import { UsdcBalance } from './UsdcBalance.tsx';

/** The wallet's USDC, which opens the diagnostics. Nothing while no wallet is connected. */
export function BalanceBadge(props: FlexProps): ReactNode {
  if (!useConnected()) return null;
  return (
    <Flex
      role="group"
      aria-label="Wallet balance"
      align="center"
      justify="space-between"
      flexShrink="0"
      bg="bg.muted"
      borderRadius="control"
      {...props}
    >
      <Button
        size="sm"
        variant="plain"
        pe="0"
        color="fg"
        title="Show diagnostics"
        onClick={() => openDialog({ kind: 'wallet', diagnostics: true })}
      >
        <UsdcBalance />
        <Span srOnly>Show diagnostics</Span>
      </Button>
      <RefreshBalance />
    </Flex>
  );
}
