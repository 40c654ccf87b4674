import type { ReactNode } from 'react';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';
import type { PaymentResult } from './results.ts';

interface ResultNoticeProps {
  result: PaymentResult | null;
  /** Left out while the form cannot be sent. */
  onRetry?: () => void;
}

/** What a trader must still know of the last payment, once its toast has gone. */
export function ResultNotice({ result, onRetry }: ResultNoticeProps): ReactNode {
  if (!result || result.tone === 'success' || result.tone === 'failure') return null;
  return (
    <Notice
      status="warning"
      title={result.tone === 'cash' ? 'Your money is safe as cash' : result.title}
      action={result.tone === 'expired' && onRetry && <Retry onRetry={onRetry} />}
    >
      {result.description}
    </Notice>
  );
}
