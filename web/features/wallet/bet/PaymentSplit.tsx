import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Micros } from '#shared/money';
import { useConnected } from '../../../chain/connection.ts';
import { formatBalance, shortAddress } from '../../../ui/format.ts';
import { Fact, Facts } from '../../../ui/Facts.tsx';
import { formatExactUsdc } from '../usdc.ts';
import { UsdcBalance } from '../UsdcBalance.tsx';

function Source({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <Span color="fg">{name}</Span>{' '}
      <Span display="block" textStyle="xs">
        {children}
      </Span>
    </>
  );
}

interface PaymentSplitProps {
  amount: Micros;
  due: Micros;
  /** What may be bet of it. */
  cash: Micros | undefined;
}

/** Where a bet's money comes from: cash first, and the wallet for the rest. */
export function PaymentSplit({ amount, due, cash: available }: PaymentSplitProps): ReactNode {
  const address = useConnected()?.address;
  const cash = <Source name="From cash">{formatBalance(available ?? 0n)} available</Source>;
  const wallet = (
    <Source name="From wallet">
      {address && (
        <>
          <UsdcBalance /> in {shortAddress(address)}
        </>
      )}
    </Source>
  );
  if (due === amount && !address) return null;
  return (
    <Facts px="1">
      {due < amount && <Fact label={cash}>{formatBalance(amount - due)}</Fact>}
      {due > 0n && (
        <Fact label={wallet}>
          <Span whiteSpace="nowrap">{formatExactUsdc(due)}</Span>
        </Fact>
      )}
    </Facts>
  );
}
