import { useState } from 'react';
import { useConnected } from '../../../chain/connection.ts';
import { useOnHandOver } from '../../../chain/handOver.ts';
import { useData } from '../../../data/cache/useData.ts';
import { latestOrdersQuery } from '../../../data/queries/funding.ts';
import { useAdded } from '../../../ui/hooks/useAdded.ts';
import type { PaymentResult } from '../../funding/index.ts';
import { isSameContract } from '../order/draft.ts';
import { describeOrder } from '../order/result.ts';
import type { Order } from '../order/useOrder.ts';

export interface BetInPhantom {
  /** The trader has followed the link, and has not asked to bet here after all. */
  isAway: boolean;
  comeBack: () => void;
  /** The bet, once the account has placed it in another browser. */
  placed: PaymentResult | undefined;
}

/** Watches from the start, since a page is put to sleep as soon as Phantom opens. */
export function useBetInPhantom({ subject, draft, label, step, result }: Order): BetInPhantom {
  const [isAway, setAway] = useState(false);
  useOnHandOver(() => setAway(true));
  const enabled = useConnected() === null;
  const orders = useData(latestOrdersQuery, { marketId: subject.market.id }, { enabled }).data;
  const bet = useAdded(orders).find(
    (order) => order.side === 'buy' && order.limitPrice === null && isSameContract(order, draft),
  );
  const isElsewhere = bet && enabled && !step && !result;
  return {
    isAway,
    comeBack: () => setAway(false),
    placed: isElsewhere ? describeOrder(bet, label) : undefined,
  };
}
