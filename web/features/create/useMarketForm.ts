import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { ApiError } from '#shared/client';
import { fromDecimal, max, type Micros } from '#shared/money';
import { useCreateMarket, type NewMarket } from '../../data/creation.ts';
import { openDialog } from '../../data/dialogs.ts';
import { usePortfolio } from '../../data/portfolio.ts';
import { newRequestId } from '../../data/requestId.ts';
import { useSession } from '../../data/session.ts';
import { marketPath } from '../../ui/paths.ts';
import { toast } from '../../ui/toast.ts';
import { useNow } from '../../ui/useNow.ts';
import { readDraft, type Problems, type Reading } from './readDraft.ts';
import { useDraft, type DraftState } from './useDraft.ts';

export interface MarketForm extends DraftState {
  reading: Reading;
  /** What is missing is pointed out only after the first try. */
  wasTried: boolean;
  problems: Problems;
  cash: Micros | undefined;
  shortfall: Micros;
  isVisitor: boolean;
  submit: () => void;
  request: ReturnType<typeof useCreateMarket>;
}

/** These come after the look for an earlier try, and are the answer to their id for good. */
const LEDGER_REFUSALS = ['id_reused', 'insufficient_cash', 'trading_halted', 'account_suspended'];

export function useMarketForm(): MarketForm {
  const { draft, edit, discard } = useDraft();
  const [wasTried, setWasTried] = useState(false);
  const navigate = useNavigate();
  const request = useCreateMarket();
  const isVisitor = useSession().status === 'signedOut';
  const portfolio = usePortfolio().data;
  const reading = readDraft(draft, useNow());

  const cash = portfolio && fromDecimal(portfolio.cash);
  const needed = draft.isInDoubt ? 0n : (reading.liquidity ?? 0n);
  const shortfall = cash === undefined ? 0n : max(needed - cash, 0n);

  async function send(market: NewMarket): Promise<void> {
    const wasInDoubt = draft.isInDoubt;
    edit({ isInDoubt: true });
    try {
      await request.mutateAsync(market, {
        onSuccess: (created) => void navigate(marketPath(created)),
      });
      toast.success({ title: 'Your market is open', description: 'Share it to bring in traders.' });
      discard();
    } catch (error) {
      if (!(error instanceof ApiError) || error.status >= 500) return;
      const isSettled = !wasInDoubt || LEDGER_REFUSALS.some((code) => code === error.code);
      if (isSettled) edit({ id: newRequestId(), isInDoubt: false });
    }
  }

  function submit(): void {
    setWasTried(true);
    if (!reading.market || request.isPending) return;
    if (isVisitor) openDialog({ kind: 'login' });
    else if (shortfall > 0n) openDialog({ kind: 'deposit' });
    else void send(reading.market);
  }

  return {
    draft,
    edit,
    discard() {
      discard();
      setWasTried(false);
    },
    reading,
    wasTried,
    problems: wasTried ? reading.problems : {},
    cash,
    shortfall,
    isVisitor,
    submit,
    request,
  };
}
