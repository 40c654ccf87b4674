import { useRef, useState } from 'react';
import { duringPayment } from '../../../data/api/paymentInProgress.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import type { Step } from './Progress.tsx';
import { announce, type PaymentResult } from './results.ts';

/** Resolves with null when there is nothing to announce. */
export type PaymentTask = (onStep: (step: Step) => void) => Promise<PaymentResult | null>;

export interface Payment {
  /** Null unless a payment is running. */
  step: Step | null;
  /** How the last one ended. */
  result: PaymentResult | null;
  run: (task: PaymentTask) => void;
}

/** Runs a form's payments one at a time, and announces each result even if the form has closed. */
export function usePayment(): Payment {
  const [step, setStep] = useState<Step | null>(null);
  const [result, setResult] = useState<PaymentResult | null>(null);
  const isRunning = useRef(false);

  function run(task: PaymentTask): void {
    // Two taps can come before the button is drawn disabled.
    if (isRunning.current) return;
    isRunning.current = true;
    toast.dismiss();
    setResult(null);
    setStep('validating');
    void duringPayment(() => task(setStep)).then((ended) => {
      isRunning.current = false;
      if (ended) announce(ended);
      setResult(ended);
      setStep(null);
    });
  }

  return { step, result, run };
}
