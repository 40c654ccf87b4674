import { Suspense, useEffect, useState, type ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { pendingPaymentIds, wipePaymentsExcept } from '../chain/pendingPayments.ts';
import { useOpenDialog, type AppDialog } from '../data/dialogs.ts';
import { useHasKeptOrder } from '../data/keptOrder.ts';
import { useSession } from '../data/session/session.ts';
import {
  DepositDialog,
  RecoveryDialog,
  ReturnToOrder,
  useDepositFromUrl,
  WithdrawDialog,
} from '../features/funding/index.ts';
import { BetDialog } from '../features/trade/index.ts';
import { useAccountWallet, WalletDialog } from '../features/wallet/index.ts';

const CLOSING_MS = 400;

/** The open dialog, kept while it slides away. Each opening has a number, and so starts afresh. */
function useShownDialog(): { dialog: AppDialog | null; opening: number; open: boolean } {
  const current = useOpenDialog();
  const [shown, setShown] = useState({ dialog: current, opening: 0, open: current !== null });
  if (current && (current !== shown.dialog || !shown.open)) {
    setShown({ dialog: current, opening: shown.opening + 1, open: true });
  } else if (!current && shown.open) setShown({ ...shown, open: false });

  useEffect(() => {
    if (shown.open || !shown.dialog) return;
    const timer = setTimeout(() => setShown({ ...shown, dialog: null }), CLOSING_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return shown;
}

function render(dialog: AppDialog | null, open: boolean, user: UserView | null): ReactNode {
  switch (dialog?.kind) {
    case 'bet':
      return <BetDialog open={open} request={dialog} />;
    case 'wallet':
      return <WalletDialog open={open} diagnostics={dialog.diagnostics ?? false} />;
    case 'deposit':
      return user && <DepositDialog open={open} user={user} request={dialog} />;
    case 'withdraw':
      return user && <WithdrawDialog open={open} user={user} />;
    default:
      return null;
  }
}

/** What belongs to a signed-in account: its wallet, and the payments and order that it left. */
function AccountWallet({ user }: { user: UserView }): ReactNode {
  const accountId = user.id;
  const [unfinished] = useState(() => pendingPaymentIds(accountId));
  const hasKeptOrder = useHasKeptOrder();
  useAccountWallet(user);

  return (
    <>
      <Suspense>
        {unfinished.map((id) => (
          <RecoveryDialog key={id} accountId={accountId} id={id} />
        ))}
      </Suspense>
      <Suspense>{hasKeptOrder && <ReturnToOrder />}</Suspense>
    </>
  );
}

/** Mounted once, for the life of the page. */
export function MoneyDialogs(): ReactNode {
  const { user } = useSession();
  const { dialog, opening, open } = useShownDialog();
  const accountId = user?.id ?? null;
  useDepositFromUrl();

  useEffect(() => {
    if (accountId) wipePaymentsExcept(accountId);
  }, [accountId]);

  return (
    <>
      {user && <AccountWallet key={user.id} user={user} />}
      <Suspense key={opening}>{render(dialog, open, user)}</Suspense>
    </>
  );
}
