import { noop } from '@tanstack/react-query';
import { useForm, useWatch, type Control, type UseFormSetValue } from 'react-hook-form';
import type { MarketView } from '#shared/views';
import { useSendResult } from '../../data/queries/resolution.ts';
import { useLateFailure } from '../../ui/overlays/useLateFailure.ts';
import { BLANK_RESULT, readResult, type ResultDraft, type ResultProblems } from './resultDraft.ts';
import { nameOf } from './verdict.ts';

export interface ResultForm {
  draft: ResultDraft;
  control: Control<ResultDraft>;
  setValue: UseFormSetValue<ResultDraft>;
  /** The chosen winner's name, when the result is a winner. */
  winner: string | undefined;
  /** Empty until the first try at sending. */
  problems: ResultProblems;
  isSubmitted: boolean;
  /** Shows the problems, and sends if there are none and nothing else holds it back. */
  submit: (isConfirmed?: boolean) => Promise<void>;
  request: ReturnType<typeof useSendResult>;
}

export function useResultForm(
  market: MarketView,
  onSent: (market: MarketView) => void,
): ResultForm {
  const form = useForm({ defaultValues: BLANK_RESULT });
  const draft = useWatch({ control: form.control, compute: (values) => values });
  const { isSubmitted } = form.formState;
  const request = useSendResult(market.id);
  const onFailure = useLateFailure(`Result of ${market.title}`);
  const { terms, problems } = readResult(market, draft);
  const winner = market.outcomes.find(({ id }) => draft.kind === 'winner' && id === draft.winnerId);

  function send(): void {
    if (!terms) return;
    // The news of the result can take the dialog away before the answer comes.
    request.mutateAsync(terms).then((answer) => {
      onSent(answer);
      form.reset();
    }, onFailure);
  }

  return {
    control: form.control,
    draft,
    setValue: form.setValue,
    winner: winner && nameOf(market, winner),
    problems: isSubmitted ? problems : {},
    isSubmitted,
    submit: (isConfirmed = true) => form.handleSubmit(isConfirmed ? send : noop)(),
    request,
  };
}
