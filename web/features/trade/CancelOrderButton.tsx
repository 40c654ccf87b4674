import type { ReactNode } from 'react';
import type { OrderView } from '#shared/views';
import { useCancelOrder } from '../../data/queries/orders.ts';
import { CancelButton } from '../../ui/buttons/CancelButton.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { formatTickCents } from '../../ui/text/format.ts';

export function CancelOrderButton({ order }: { order: OrderView }): ReactNode {
  const { mutateAsync } = useCancelOrder();

  async function cancel(): Promise<void> {
    const { status } = await mutateAsync(order.id);
    if (status === 'filled') toast.info({ title: 'The order had already filled' });
    else toast.success({ title: 'Order cancelled' });
  }

  const label = `Cancel order to ${order.side} at ${formatTickCents(order.limitPrice ?? 0n)}`;
  return <CancelButton label={label} what="the order" cancel={cancel} />;
}
