import { Button, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { WithdrawalView } from '#shared/views';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useData } from '../../../data/cache/useData.ts';
import { heldWithdrawalsQuery, useCancelWithdrawal } from '../../../data/queries/withdrawals.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { formatBalance, formatDateTime, shortAddress } from '../../../ui/text/format.ts';

/** Completes "It waits". */
export function waitsFor(hold: WithdrawalView['hold']): string {
  const waits = [
    hold?.accountHeldUntil &&
      `until ${formatDateTime(hold.accountHeldUntil)}, as an operator has held your withdrawals`,
    hold?.newWalletUntil && `until ${formatDateTime(hold.newWalletUntil)}, as the wallet is new`,
    hold?.awaitsOperator && "for an operator's approval",
  ].filter(Boolean);
  return waits.join(', and ') || 'only a moment more';
}

export function CancelWithdrawal({ id, ...button }: ButtonProps & { id: string }): ReactNode {
  const { mutateAsync, isPending } = useCancelWithdrawal();
  // By the promise, since success takes this button off the screen.
  const cancel = (): Promise<void> =>
    mutateAsync(id).then(
      () =>
        toast.success({ title: 'Withdrawal cancelled', description: 'It is back in your cash.' }),
      (error: unknown) => toast.error(describeFailure('Unable to cancel', error)),
    );
  const isOffline = useIsOffline();
  return (
    <Button
      variant="outline"
      disabled={isOffline || isPending}
      onClick={() => void cancel()}
      {...button}
    />
  );
}

/** Nothing while there are none. */
export function HeldWithdrawals(): ReactNode {
  const held = useData(heldWithdrawalsQuery).data ?? [];
  if (held.length === 0) return null;
  return (
    <Panel title="Withdrawals on hold" borderColor="warning.border">
      <Rows>
        {held.map(({ id, amount, walletAddress, hold }) => {
          const name = `${formatBalance(amount)} to ${shortAddress(walletAddress)}`;
          return (
            <Row key={id} name={name} detail={`It waits ${waitsFor(hold)}.`}>
              <CancelWithdrawal id={id} size="sm" aria-label={`Cancel ${name}`}>
                Cancel
              </CancelWithdrawal>
            </Row>
          );
        })}
      </Rows>
    </Panel>
  );
}
