import { Button } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { OrderView } from '#shared/views';
import { lazyDialog } from '../../../ui/lazy.tsx';
import { formatTickCents } from '../../../ui/text/format.ts';
import type { AmendSheetProps } from './AmendSheet.tsx';

const AmendSheet = lazyDialog<AmendSheetProps>(
  async () => (await import('./AmendSheet.tsx')).AmendSheet,
);

interface OrderEditor {
  buttonFor: (order: OrderView) => ReactNode;
  /** Draw it outside the list, which an order leaves when it fills. */
  sheet: ReactNode;
}

export function useAmendSheet(): OrderEditor {
  const [shown, setShown] = useState<{ order: OrderView; open: boolean; key: number }>();
  return {
    buttonFor: (order) => (
      <Button
        size="xs"
        variant="outline"
        aria-label={`Edit order to ${order.side} at ${formatTickCents(order.limitPrice ?? 0n)}`}
        onClick={() => setShown({ order, open: true, key: (shown?.key ?? 0) + 1 })}
      >
        Edit
      </Button>
    ),
    sheet: shown && (
      <AmendSheet
        key={shown.key}
        order={shown.order}
        open={shown.open}
        onClose={() => setShown({ ...shown, open: false })}
      />
    ),
  };
}
