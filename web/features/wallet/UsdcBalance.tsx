import { Skeleton } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useWalletBalance } from '../../chain/balance.ts';
import { formatUsdc } from './usdc.ts';

/** The connected wallet's USDC, as text. */
export function UsdcBalance(): ReactNode {
  const { usdc, isLoading } = useWalletBalance();
  if (isLoading) return <Skeleton as="span" display="inline-block" w="9ch" h="0.8em" />;
  return usdc === null ? 'Balance unknown' : formatUsdc(usdc);
}
