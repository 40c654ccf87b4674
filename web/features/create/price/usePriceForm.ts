import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { WriteError } from '#shared/client/writes';
import type { Coin } from '#shared/markets/coins';
import { fromDecimal, max, type Micros } from '#shared/money';
import { newRequestId } from '../../../data/api/requestId.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { usePortfolio } from '../../../data/queries/portfolio.ts';
import { useCreatePriceMarket } from '../../../data/queries/prices.ts';
import { useSession } from '../../../data/session/session.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { marketPath } from '../../../ui/paths.ts';
import { dateInDays } from '../endDate.ts';
import { readPriceDraft, type PriceDraft } from './readPriceDraft.ts';

type Parsed = ReturnType<typeof readPriceDraft>;

export interface PriceForm {
  draft: PriceDraft;
  edit: (change: Partial<PriceDraft>) => void;
  parsed: Parsed;
  /** Pointed out only after the first try. */
  problems: Parsed['problems'];
  cash: Micros | undefined;
  shortfall: Micros;
  isVisitor: boolean;
  submit: () => void;
  request: ReturnType<typeof useCreatePriceMarket>;
}

/** The chance starts empty: even odds on a price that is far off would give the pool away. */
function blankDraft(coin: Coin): PriceDraft {
  const end = { date: dateInDays(1), time: '12:00' };
  return { id: newRequestId(), coin, threshold: '', ...end, chance: '', liquidity: '25' };
}

export function usePriceForm(firstCoin: Coin): PriceForm {
  const [draft, setDraft] = useState(() => blankDraft(firstCoin));
  const [isSubmitted, setSubmitted] = useState(false);
  const navigate = useNavigate();
  const request = useCreatePriceMarket();
  const isVisitor = useSession().status === 'signedOut';
  const portfolio = usePortfolio().data;
  const parsed = readPriceDraft(draft, useNow());

  const cash = portfolio && fromDecimal(portfolio.cash);
  // Once it is sent, the cash may already have paid for it.
  const isSent = request.isPending || request.isSuccess;
  const shortfall = cash === undefined || isSent ? 0n : max(parsed.liquidity - cash, 0n);
  const edit: PriceForm['edit'] = (change) => setDraft((before) => ({ ...before, ...change }));

  function submit(): void {
    setSubmitted(true);
    if (!parsed.market || isSent) return;
    if (isVisitor) {
      openDialog({ kind: 'login' });
      return;
    }
    request.mutate(parsed.market, {
      onSuccess(created) {
        toast.success({
          title: 'Your market is open',
          description: 'The price feed will settle it.',
        });
        void navigate(marketPath(created));
      },
      onError(error) {
        // A refusal is the answer to its id for good.
        if (!(error instanceof WriteError)) edit({ id: newRequestId() });
      },
    });
  }

  const problems = isSubmitted ? parsed.problems : {};
  return { draft, edit, parsed, problems, cash, shortfall, isVisitor, submit, request };
}
