import { noop } from '@tanstack/react-query';
import { useState } from 'react';
import type { MarketView } from '#shared/views';
import { useSendResult } from '../../data/resolution.ts';
import { BLANK_RESULT, readResult, type ResultDraft, type ResultProblems } from './resultDraft.ts';
import { nameOf } from './verdict.ts';

export interface ResultForm {
  draft: ResultDraft;
  edit: (change: Partial<ResultDraft>) => void;
  /** The chosen winner's name, when the result is a winner. */
  winner: string | undefined;
  /** Empty until the first try at sending. */
  problems: ResultProblems;
  wasTried: boolean;
  /** Shows the problems, and sends if there are none and nothing else holds it back. */
  submit: (isConfirmed?: boolean) => void;
  request: ReturnType<typeof useSendResult>;
}

interface ResultFormOptions {
  ifNoEvidence: string;
  onSent: (market: MarketView) => void;
}

export function useResultForm(market: MarketView, options: ResultFormOptions): ResultForm {
  const [draft, setDraft] = useState(BLANK_RESULT);
  const [wasTried, setWasTried] = useState(false);
  const request = useSendResult(market.id);
  const { terms, problems } = readResult(market, draft, options.ifNoEvidence);
  const winner = market.outcomes.find(({ id }) => draft.kind === 'winner' && id === draft.winnerId);

  function submit(isConfirmed = true): void {
    setWasTried(true);
    if (!terms || !isConfirmed) return;
    // The news of the result can take the dialog away before the answer comes.
    request.mutateAsync(terms).then((answer) => {
      options.onSent(answer);
      setDraft(BLANK_RESULT);
      setWasTried(false);
    }, noop);
  }

  return {
    draft,
    edit: (change) => setDraft((before) => ({ ...before, ...change })),
    winner: winner && nameOf(market, winner),
    problems: wasTried ? problems : {},
    wasTried,
    submit,
    request,
  };
}
