// A form in a list's row goes when the row does. With no word, its failure would pass for success.
import { useEffect, useEffectEvent } from 'react';
import { describeFailure } from '../feedback/explainError.ts';
import { toast } from '../feedback/toast.ts';

const DURATION_MS = 15_000;

export function reportFailure(formTitle: string, error: unknown): void {
  toast.error({ ...describeFailure(`Not done: ${formTitle}`, error), durationMs: DURATION_MS });
}

/** Repeats a failure as a toast, if the form that shows it is taken away. */
export function useFailureOutlivingForm(formTitle: string, shown: Error | null): void {
  const onRemoved = useEffectEvent(() => {
    if (shown) reportFailure(formTitle, shown);
  });
  useEffect(() => () => onRemoved(), []);
}
