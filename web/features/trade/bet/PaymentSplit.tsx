import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useConnected } from '../../../chain/connection.ts';
import { Fact, Facts } from '../../../ui/layout/Facts.tsx';
import { formatBalance, shortAddress } from '../../../ui/text/format.ts';
import { formatExactUsdc, UsdcBalance } from '../../wallet/index.ts';
import type { Order } from '../order/useOrder.ts';

/** Where a bet's money comes from, once the wallet has a part in it. */
export function PaymentSplit({ order }: { order: Order }): ReactNode {
  const { dollars = 0n, shortfall } = order;
  const address = useConnected()?.address;
  if (shortfall === 0n || (shortfall === dollars && !address)) return null;
  const wallet = (
    <>
      From wallet{' '}
      {address && (
        <Span display="block" textStyle="xs">
          <UsdcBalance /> in {shortAddress(address)}
        </Span>
      )}
    </>
  );
  return (
    <Facts px="1" gap="1">
      {shortfall < dollars && <Fact label="From cash">{formatBalance(dollars - shortfall)}</Fact>}
      <Fact label={wallet} css={{ '& dt': { flex: '1 1 0' }, '& dd': { flex: 'none' } }}>
        {formatExactUsdc(shortfall)}
      </Fact>
    </Facts>
  );
}
