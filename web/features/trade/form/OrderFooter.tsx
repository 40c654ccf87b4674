import { Button, Spinner, Stack, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useConnected } from '../../../chain/connection.ts';
import { useIsOffline } from '../../../data/api/connection.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';
import { Progress, RestrictionNotice, ResultNotice, STEP_LABELS } from '../../funding/index.ts';
import type { Order } from '../order/useOrder.ts';
import { cancellationWarning, impactWarning } from '../order/warnings.ts';
import { MarketChanged } from './MarketChanged.tsx';
import { RedemptionNotice } from './RedemptionNotice.tsx';

interface NoticesProps {
  order: Order;
  /** Begins "… needs a connection". */
  action?: string;
  /** What it takes to pay, shown when nothing else is in the way. */
  paymentPrompt?: ReactNode;
  /** Offered beside the warning of a large price impact. */
  alternative?: ReactNode;
}

function Notices({
  order,
  action = 'Trading',
  paymentPrompt,
  alternative,
}: NoticesProps): ReactNode {
  const { quoted, quoteError, priceMoved, step, restriction } = order;
  const wallet = useConnected()?.wallet.kind;
  const isOffline = useIsOffline();
  if (step && order.shortfall > 0n) return <Progress step={step} wallet={wallet} />;
  if (isOffline) return <NeedsConnection action={action} />;
  if (order.unread) return <MarketChanged unread={order.unread} />;
  if (restriction) return <RestrictionNotice {...restriction} />;
  if (quoteError) {
    return (
      <Notice status="error" title="No quote" action={<Retry onRetry={order.requote} />}>
        {explainError(quoteError, 'Check your connection and try again.')}
      </Notice>
    );
  }
  const impact = quoted && impactWarning(quoted);
  const warnings = [quoted && cancellationWarning(quoted), impact].flatMap(
    (warning) => warning ?? [],
  );
  return (
    <>
      {priceMoved && (
        <Notice status="warning" urgent title="Nothing was traded">
          {priceMoved} Check the new quote before you try again.
        </Notice>
      )}
      {warnings.map(({ title, description }) => (
        <Notice
          key={title}
          status="warning"
          title={title}
          action={title === impact?.title && alternative}
        >
          {description}
        </Notice>
      ))}
      {quoted && <RedemptionNotice order={order} quoted={quoted} />}
      {paymentPrompt}
    </>
  );
}

/** While it waits it is inert, but keeps its look and its place in the tab order. */
function SubmitButton({ order, children, ...rest }: ButtonProps & { order: Order }): ReactNode {
  const { status, step, shortfall } = order;
  if (order.draft.kind === 'limit' && shortfall > 0n && !order.restriction) {
    return (
      <Button size="lg" onClick={() => openDialog(order.deposit)}>
        Deposit
      </Button>
    );
  }
  return (
    <Button
      type="submit"
      size="lg"
      gap="1"
      disabled={status === 'blocked'}
      aria-disabled={status === 'waiting' || undefined}
      _disabled={status === 'waiting' ? { opacity: 1, cursor: 'progress' } : undefined}
      {...rest}
    >
      {step && <Spinner size="sm" me="1" />}
      {step && shortfall > 0n ? STEP_LABELS[step] : children}
    </Button>
  );
}

/** The submit button, under whatever the trader should know: there no short screen can hide it. */
export function OrderFooter(props: NoticesProps & ButtonProps): ReactNode {
  const { order, action, paymentPrompt, alternative, ...button } = props;
  const retry = order.status === 'ready' ? order.submit : undefined;
  return (
    <Stack gap="3" flex="1" minW="0">
      <Stack
        maxH="40dvh"
        m="-1"
        p="1"
        overflowY="auto"
        _empty={{ display: 'none' }}
        css={{ '& > *': { flexShrink: 0 } }}
      >
        <ResultNotice result={order.result} onRetry={retry} />
        <Notices {...{ order, action, paymentPrompt, alternative }} />
      </Stack>
      <SubmitButton order={order} {...button} />
    </Stack>
  );
}
