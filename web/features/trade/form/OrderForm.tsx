import { chakra } from '@chakra-ui/react';
import type { ReactNode, Ref } from 'react';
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
      <chakra.form
        {...form}
        display="flex"
        flexDirection="column"
        gap="3"
        tabIndex={-1}
        _focusVisible={{ outline: 'none' }}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          order.submit();
        }}
      >
        {children}
      </chakra.form>
      <ConfirmDialog order={order} />
    </>
  );
}
