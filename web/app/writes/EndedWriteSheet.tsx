import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Output } from '#shared/client/http';
import { outcomeLabel } from '#shared/markets/outcomes';
import { toIso } from '#shared/time';
import { markRead, type EndedWrite } from '../../data/writes/status.ts';
import type { FollowedRoute } from '../../data/writes/subjects.ts';
import { KeyReveal, RecoveryCodes } from '../../features/account/index.ts';
import { ResultView, type PaymentResult } from '../../features/funding/index.ts';
import { describeOrder } from '../../features/trade/index.ts';
import { Sheet } from '../../ui/overlays/Sheet.tsx';
import { formatDateTime } from '../../ui/text/format.ts';
import { describeEnd } from './describeEnd.ts';

function answerOf<R extends FollowedRoute>(write: EndedWrite, route: R): Output<R> | undefined {
  const { outcome } = write;
  const isMade = write.route === route && outcome.state === 'answered' && outcome.status < 400;
  return isMade ? (outcome.body as Output<R>) : undefined;
}

/** An order that went through may still have traded nothing. */
function resultOf(write: EndedWrite): PaymentResult {
  const order = answerOf(write, 'POST /api/orders');
  if (!order) return describeEnd(write);
  return describeOrder(order, outcomeLabel({ name: order.outcomeName }, order.position));
}

/** How a write ended after its page or its form had gone, with any secret that it made. */
export function EndedWriteSheet({ write }: { write: EndedWrite }): ReactNode {
  const close = (): void => markRead(write);
  const key = answerOf(write, 'POST /api/keys');
  const codes = (
    answerOf(write, 'POST /api/user/two-factor/on') ??
    answerOf(write, 'POST /api/user/two-factor/recovery-codes')
  )?.recoveryCodes;
  const isSecret = Boolean(key ?? codes);
  return (
    <Sheet
      open
      onClose={close}
      dismissible={!isSecret}
      title={isSecret ? describeEnd(write).title : 'Your last request'}
      description={
        answerOf(write, 'POST /api/orders')?.marketTitle ??
        `Sent ${formatDateTime(toIso(write.sentAt))}`
      }
      footer={
        !isSecret && (
          <Button flex="1" size="lg" onClick={close}>
            Done
          </Button>
        )
      }
    >
      {key && <KeyReveal made={key} onDone={close} />}
      {codes && <RecoveryCodes codes={codes} onSaved={close} />}
      {!isSecret && <ResultView {...resultOf(write)} />}
    </Sheet>
  );
}
