import { Button } from '@chakra-ui/react';
import { use, useState, type ReactNode } from 'react';
import { describeFailure } from '../feedback/explainError.ts';
import { OfflineContext } from '../feedback/offlineContext.ts';
import { toast } from '../feedback/toast.ts';

interface CancelButtonProps {
  /** Tells it from the other rows' buttons. */
  label: string;
  /** Such as "the order". */
  what: string;
  /** It reports its own success, as the row may have left its list by then. */
  cancel: () => Promise<unknown>;
}

/** Cancels what a row of a list stands for. */
export function CancelButton({ label, what, cancel }: CancelButtonProps): ReactNode {
  const isOffline = use(OfflineContext);
  const [isPending, setPending] = useState(false);

  async function press(): Promise<void> {
    setPending(true);
    await cancel().catch((error: unknown) =>
      toast.error(describeFailure(`Unable to cancel ${what}`, error)),
    );
    setPending(false);
  }

  return (
    <Button
      size="xs"
      variant="outline"
      aria-label={label}
      disabled={isOffline}
      title={isOffline ? 'Cancelling needs a connection' : undefined}
      loading={isPending}
      onClick={() => void press()}
    >
      Cancel
    </Button>
  );
}
