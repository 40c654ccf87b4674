import { useCallback, useEffect, useState } from 'react';
import { serverNow } from '#shared/client/server-clock';
import { useOnHandOver } from '../../../chain/handOver.ts';
import { closeDialog, openDialog, type UnpaidOrder } from '../../../data/dialogs.ts';
import { forgetKeptOrder, keepOrder } from '../../../data/keptOrder.ts';

interface WayBack {
  /** Undefined once it has gone on in Phantom, as it must not be placed here as well. */
  order: UnpaidOrder | undefined;
  /** Leaves the sheet for the order, which stays kept: the money may be on its way. */
  leave: () => void;
  /** The same, once the money has come. */
  finish: () => void;
}

/** Keeps the order that a Deposit sheet was opened for, if there is one. */
export function useUnpaidOrder(asked: UnpaidOrder | undefined): WayBack {
  const [order, setOrder] = useState(asked);
  useEffect(() => {
    if (order) keepOrder({ ...order, keptAt: serverNow() });
  }, [order]);
  useOnHandOver(() => {
    setOrder(undefined);
    forgetKeptOrder();
  });

  // A ticket is still on its page, behind the sheet.
  const leave = useCallback(
    () => (order?.dialog ? openDialog(order.dialog) : closeDialog()),
    [order],
  );
  const finish = useCallback(() => {
    if (order) forgetKeptOrder();
    leave();
  }, [order, leave]);
  return { order, leave, finish };
}
