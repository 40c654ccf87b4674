import { Button, Stack } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { blockedMessage } from '#shared/accounts/countries';
import { CENT, fromDecimal, max, ONE, sum, type Micros } from '#shared/money';
import type { UserView } from '#shared/views';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useData } from '../../../data/cache/useData.ts';
import { closeDialog, type DepositRequest } from '../../../data/dialogs.ts';
import { latestLinesQuery } from '../../../data/queries/funding.ts';
import { ownLimitsQuery } from '../../../data/queries/ownLimits.ts';
import { useSite } from '../../../data/queries/site.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { writeAmount } from '../../../ui/forms/amount.ts';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { useAdded } from '../../../ui/hooks/useAdded.ts';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { RestrictionNotice, restrictionOn, WithdrawOnlyNotice } from '../limits.tsx';
import { DepositsPaused } from '../payments/DepositsPaused.tsx';
import { describeDeposit } from '../payments/results.ts';
import { ResultView, SuccessView } from '../payments/ResultView.tsx';
import { usePayment } from '../payments/usePayment.ts';
import { useWalletTransfer } from '../payments/useWalletTransfer.ts';
import { ByAddress } from './ByAddress.tsx';
import { ByCard } from './ByCard.tsx';
import { ByWallet } from './ByWallet.tsx';
import { useMethods } from './useMethods.ts';
import { useUnpaidOrder } from './useUnpaidOrder.ts';

const USUAL_AMOUNT = 100n * ONE;

/** Up to a whole cent, and to a dollar at least, which every way of paying can send. */
function payable(needed: string): Micros {
  return max(((fromDecimal(needed) + CENT - 1n) / CENT) * CENT, ONE);
}

interface DepositDialogProps {
  open: boolean;
  user: UserView;
  request: DepositRequest;
}

export function DepositDialog({ open, user, request }: DepositDialogProps): ReactNode {
  const needed = request.amount === undefined ? undefined : payable(request.amount);
  const [typed, setTyped] = useState(writeAmount(needed ?? USUAL_AMOUNT));
  const { methods, method, choose } = useMethods(request.method);
  const { order, leave, finish } = useUnpaidOrder(request.order);
  const wallet = useWalletTransfer();
  const payment = usePayment();
  const limits = useData(ownLimitsQuery);
  const lines = useData(latestLinesQuery);
  const arrivals = useAdded(lines.data).filter(({ type }) => type === 'deposit');
  const blockedCountry = useSite().data?.blockedCountry;
  const isOffline = useIsOffline();
  const isBusy = payment.step !== null;

  function arrived(): ReactNode {
    if (payment.result?.tone === 'success') {
      return <SuccessView result={payment.result} isOpen={open} onDone={finish} />;
    }
    if (isBusy || arrivals.length === 0) return null;
    const result = describeDeposit(sum(arrivals.map(({ amount }) => fromDecimal(amount))));
    if (order) return <SuccessView result={result} isOpen={open} onDone={finish} />;
    // It stays, since the trader may be away in another app when the money lands.
    return (
      <Stack gap="2">
        <ResultView {...result} />
        <WithdrawOnlyNotice />
        <Button size="lg" onClick={closeDialog}>
          Done
        </Button>
      </Stack>
    );
  }

  /** What stands against every way of paying. */
  function obstacle(): ReactNode {
    if (isBusy) return null;
    if (isOffline) return <NeedsConnection action="Depositing" />;
    if (blockedCountry) return <Notice status="warning" title={blockedMessage(blockedCountry)} />;
    if (wallet.deposit.isPaused) return <DepositsPaused onRetry={wallet.deposit.reload} />;
    const restriction = restrictionOn(1n, limits.data);
    return restriction && <RestrictionNotice {...restriction} />;
  }

  const amount = { typed, onType: setTyped };
  return (
    <Sheet
      open={open}
      onClose={leave}
      title="Deposit"
      description={
        order ? `For ${order.summary}. You confirm it next.` : 'With cash, every bet takes one tap.'
      }
      dismissible={payment.step !== 'validating'}
    >
      {arrived() ?? obstacle() ?? (
        <Stack gap="4">
          <Segmented
            label="How to pay"
            options={methods.map((each) => ({ ...each, disabled: isBusy }))}
            value={method}
            onChange={choose}
          />
          <Loaded query={limits} what="your limits">
            {(own) =>
              method === 'wallet' ? (
                <ByWallet
                  orderPath={order?.path}
                  {...{ user, wallet, payment, limits: own, ...amount }}
                />
              ) : (
                // Money that came before this first reading would not be seen to arrive.
                <Loaded query={lines} what="your deposits">
                  {() =>
                    method === 'card' ? (
                      <ByCard limits={own} {...amount} onShowAddress={() => choose('address')} />
                    ) : (
                      <ByAddress limits={own} needed={needed} deposit={wallet.deposit} />
                    )
                  }
                </Loaded>
              )
            }
          </Loaded>
        </Stack>
      )}
    </Sheet>
  );
}
