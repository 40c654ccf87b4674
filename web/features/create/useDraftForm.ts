import { useFormState, useWatch, type UseFormReturn } from 'react-hook-form';
import { fromDecimal, max, type Micros } from '#shared/money';
import { usePortfolio } from '../../data/queries/portfolio.ts';
import type { Draft } from './draft.ts';
import { readDraft, type ParsedMarket, type Problems } from './readDraft.ts';

/** What the steps of a form show and change. */
export interface DraftForm extends Pick<
  UseFormReturn<Draft>,
  'control' | 'register' | 'setValue' | 'setFocus'
> {
  draft: Draft;
  parsed: ParsedMarket;
  /** What is missing is pointed out only after the first try. */
  isSubmitted: boolean;
  problems: Problems;
  cash: Micros | undefined;
  shortfall: Micros;
}

export function useDraftForm(form: UseFormReturn<Draft>, now: number): DraftForm {
  const { control, register, setValue, setFocus } = form;
  const { isSubmitted } = useFormState({ control });
  const draft = useWatch({ control }) as Draft;
  const parsed = readDraft(draft, now);
  const portfolio = usePortfolio().data;
  const cash = portfolio && fromDecimal(portfolio.cash);
  return {
    control,
    register,
    setValue,
    setFocus,
    draft,
    parsed,
    isSubmitted,
    problems: isSubmitted ? parsed.problems : {},
    cash,
    shortfall: cash === undefined ? 0n : max((parsed.liquidity ?? 0n) - cash, 0n),
  };
}
