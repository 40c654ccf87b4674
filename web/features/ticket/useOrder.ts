import { useState } from 'react';
import type { Micros } from '#shared/money';
import { hasStatus } from '../../data/api.ts';
import { usePlaceOrder } from '../../data/orders.ts';
import { useOwnLimits } from '../../data/ownLimits.ts';
import { usePortfolio, usePositions } from '../../data/portfolio.ts';
import { useQuote } from '../../data/quote.ts';
import { useSession } from '../../data/session.ts';
import { explainError } from '../../ui/explainError.ts';
import { toast } from '../../ui/toast.ts';
import { bettableCash } from '../safeguards/index.ts';
import { isSameStake, type Draft } from './draft.ts';
import { bounded, type Quoted } from './quoted.ts';
import { reportOf } from './report.ts';
import { readDraft, type Holding, type Reading } from './terms.ts';

export interface Order extends Reading {
  /** Null when there is none, undefined when it is not known. */
  holding: Holding | null | undefined;
  cash: Micros | undefined;
  /** While new terms are being quoted, this holds the last quote. */
  quoted: Quoted | undefined;
  /** Whether `quoted` is current and may be sent. */
  isReady: boolean;
  isSending: boolean;
  quoteError: Error | null;
  requote: () => Promise<unknown>;
  /** The server's account of how the price left the bound, until the draft changes. */
  priceMoved: string | undefined;
  /** Reports the result, and answers whether the order was placed. */
  send: (shown: Quoted) => Promise<boolean>;
}

/** A draft with its live quote, and the way to place it. `label` names its shares. */
export function useOrder(marketId: string, draft: Draft, label: string): Order {
  const { status } = useSession();
  const portfolio = usePortfolio();
  const limits = useOwnLimits().data;
  const positions = usePositions({ status: 'active', marketId });
  const { mutateAsync: place } = usePlaceOrder();
  const [sending, setSending] = useState<Pick<Order, 'quoted' | 'holding' | 'cash'>>();
  const [refusal, setRefusal] = useState<{ draft: Draft; message: string }>();

  // An order's own fill arrives live before its answer, and must not redraw the ticket.
  const { holding, cash } = sending ?? {
    holding: positions.data && (positions.data.find((held) => isSameStake(held, draft)) ?? null),
    cash: portfolio.data && bettableCash(portfolio.data.cash, limits),
  };
  const reading = readDraft(marketId, draft, holding);
  const { terms } = reading;
  const { quote, isCurrent, error, refetch } = useQuote(terms);
  const isAccountKnown = status !== 'loading' && !portfolio.isLoading && !positions.isLoading;

  async function send(shown: Quoted): Promise<boolean> {
    setSending({ quoted: shown, holding, cash });
    setRefusal(undefined);
    const lifetimeMs = draft.kind === 'limit' ? draft.lifetimeMs : null;
    const expiresAt = lifetimeMs ? new Date(Date.now() + lifetimeMs).toISOString() : undefined;
    try {
      toast.success(reportOf(await place({ ...bounded(shown), expiresAt }), label));
      return true;
    } catch (failure) {
      if (hasStatus(failure, 409) && failure.code === 'price_moved') {
        await refetch();
        setRefusal({ draft, message: failure.explanation });
      } else if (!hasStatus(failure, 401)) {
        const what = draft.side === 'buy' ? 'bet' : 'order';
        const description = explainError(failure, `Failed to place ${what}. Please try again.`);
        toast.error({ title: `Error placing ${what}`, description });
      }
      return false;
    } finally {
      setSending(undefined);
    }
  }

  return {
    ...reading,
    holding,
    cash,
    quoted: sending?.quoted ?? (terms && quote ? { terms, quote } : undefined),
    isReady: isCurrent && isAccountKnown && !sending,
    isSending: sending !== undefined,
    quoteError: terms && !sending ? error : null,
    requote: refetch,
    priceMoved: refusal?.draft === draft ? refusal.message : undefined,
    send,
  };
}
