import type { ReactNode, Ref } from 'react';
import { Form } from '../../../ui/forms/Form.tsx';
import type { Order } from '../order/useOrder.ts';
import { ConfirmDialog } from './ConfirmDialog.tsx';

interface OrderFormProps {
  order: Order;
  id?: string;
  ref?: Ref<HTMLFormElement>;
  children: ReactNode;
}

/** Submits the order, through its confirmation where it needs one. */
export function OrderForm({ order, children, ...form }: OrderFormProps): ReactNode {
  return (
    <>
      <Form
        {...form}
        gap="3"
        tabIndex={-1}
        _focusVisible={{ outline: 'none' }}
        onSubmit={order.submit}
      >
        {children}
      </Form>
      <ConfirmDialog order={order} />
    </>
  );
}
