import { Button, Span } from '@chakra-ui/react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import { resumePayment } from '../../../chain/payments.ts';
import type { PendingPayment } from '../../../chain/pendingPayments.ts';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { venueName } from '../../../venue/look.ts';
import { formatExactUsdc } from '../../wallet/index.ts';
import { DO_NOT_PAY_AGAIN } from './Progress.tsx';
import { announce, describeTransfer, type PaymentResult } from './results.ts';
import { ResultView } from './ResultView.tsx';

function pdescribeTransfer({ amount }: PendingPayment): PaymentResult {
  const looking = `${venueName()} is looking for your transfer of ${formatExactUsdc(fromDecimal(amount))}.`;
  return { tone: 'waiting', title: 'Pending', description: `${looking} ${DO_NOT_PAY_AGAIN}` };
}

/** Finishes a payment that a reload or a closed tab cut short, and says how it ended. */
export function RecoveryDialog(props: { accountId: string; id: string }): ReactNode {
  const { accountId, id } = props;
  const [payment, setPayment] = useState<PendingPayment | null>(null);
  const [result, setResult] = useState<PaymentResult | null>(null);
  const [isOpen, setIsOpen] = useState(true);
  const wasClosed = useRef(false);

  useEffect(() => {
    void resumePayment(accountId, id, setPayment).then((resumed) => {
      const text = resumed && describeTransfer(resumed.result, resumed.payment.bet);
      if (!text) return;
      if (wasClosed.current) announce(text);
      else setResult(text);
    });
  }, [accountId, id]);

  function close(): void {
    wasClosed.current = true;
    setIsOpen(false);
  }

  if (!payment) return null;
  return (
    <Sheet
      open={isOpen}
      onClose={close}
      title={payment.bet ? 'Your last bet' : 'Your last deposit'}
      description={payment.bet && <Span lineClamp={2}>{payment.bet.marketTitle}</Span>}
      footer={
        <Button flex="1" size="lg" variant={result ? 'solid' : 'outline'} onClick={close}>
          {result ? 'Done' : 'Keep browsing'}
        </Button>
      }
    >
      <ResultView {...(result ?? pdescribeTransfer(payment))} />
    </Sheet>
  );
}
