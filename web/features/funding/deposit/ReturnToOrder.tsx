import { useEffect, useEffectEvent } from 'react';
import { useNavigate } from 'react-router-dom';
import { serverNow } from '#shared/client/server-clock';
import { DAY } from '#shared/time';
import { pathInProgress, useOnHandOver } from '../../../chain/handOver.ts';
import { isPaymentInProgress } from '../../../data/api/paymentInProgress.ts';
import { useData } from '../../../data/cache/useData.ts';
import { openDialog, useOpenDialog } from '../../../data/dialogs.ts';
import { forgetKeptOrder, readKeptOrder } from '../../../data/keptOrder.ts';
import { lastDepositQuery } from '../../../data/queries/funding.ts';
import { toast } from '../../../ui/feedback/toast.ts';

/** Long enough for a bank transfer. */
const KEPT_FOR_MS = 7 * DAY;
const LOOK_EVERY_MS = 300;

/** An order form must not rise under someone who is typing, where Enter would send it. */
function isOccupied(): boolean {
  const busy = '[role="dialog"][data-state="open"], input:focus, textarea:focus';
  return document.hidden || isPaymentInProgress() || document.querySelector(busy) !== null;
}

/** Brings the kept order back when money lands after its Deposit sheet has gone. It sends nothing. */
export function ReturnToOrder(): null {
  const depositedAt = useData(lastDepositQuery).data;
  const dialog = useOpenDialog();
  const navigate = useNavigate();
  useOnHandOver(forgetKeptOrder);

  const look = useEffectEvent(() => {
    // Read each time, since another tab may have seen to it.
    const order = readKeptOrder();
    if (!order || serverNow() - order.keptAt > KEPT_FOR_MS) {
      forgetKeptOrder();
      return;
    }
    // The Deposit sheet shows an arrival itself.
    if (!depositedAt || depositedAt < order.keptAt || dialog?.kind === 'deposit') return;

    const isShown =
      dialog?.kind === 'bet'
        ? dialog.marketId === order.dialog?.marketId
        : pathInProgress() === order.path;
    if (!isShown && (dialog || isOccupied())) return;
    forgetKeptOrder();
    if (isShown) return;
    toast.success({ title: 'Your money has arrived', description: `Here is ${order.summary}.` });
    if (order.dialog) openDialog(order.dialog);
    else void navigate(order.path);
  });

  useEffect(() => {
    const timer = setInterval(() => look(), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return null;
}
