import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { OrderView } from '#shared/views';
import { useIsOffline } from '../../data/offline/connection.ts';
import { useCancelOrder } from '../../data/orders.ts';
import { explainError } from '../../ui/explainError.ts';
import { formatTickCents } from '../../ui/format.ts';
import { toast } from '../../ui/toast.ts';

export function CancelOrderButton({ order }: { order: OrderView }): ReactNode {
  const { mutateAsync, isPending } = useCancelOrder();
  const isOffline = useIsOffline();

  // Awaited rather than given as callbacks, which would be lost when the row leaves the list.
  async function cancel(): Promise<void> {
    try {
      const { status } = await mutateAsync(order.id);
      if (status === 'filled') toast.info({ title: 'The order had already filled' });
      else toast.success({ title: 'Order cancelled' });
    } catch (error) {
      toast.error({ title: 'Unable to cancel the order', description: explainError(error) });
    }
  }

  return (
    <Button
      size="xs"
      variant="outline"
      aria-label={`Cancel order to ${order.side} at ${formatTickCents(order.limitPrice ?? 0n)}`}
      disabled={isOffline}
      title={isOffline ? 'Cancelling needs a connection' : undefined}
      loading={isPending}
      onClick={() => void cancel()}
    >
      Cancel
    </Button>
  );
}
