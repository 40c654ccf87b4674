import { IconButton } from '@chakra-ui/react';
import { BellPlus, BellRing } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { openDialog, useOpenDialog } from '../../data/dialogs.ts';
import { useHasAlert } from '../../data/queries/alerts.ts';
import { useUser } from '../../data/session/session.ts';
import { lazyDialog } from '../../ui/lazy.tsx';
import type { MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';

const AlertSheet = lazyDialog<MarketDialogProps>(
  async () => (await import('./AlertSheet.tsx')).AlertSheet,
);

export function AlertButton({ market }: { market: MarketView }): ReactNode {
  const user = useUser();
  const hasAlert = useHasAlert(market.id);
  const [isOpen, setOpen] = useState(false);
  // The sheet steps aside for the steps to install, and comes back as it was.
  const isCovered = useOpenDialog() !== null;
  if (market.status !== 'active') return null;
  return (
    <>
      <IconButton
        size="sm"
        variant="ghost"
        aria-label="Price alert"
        title={hasAlert ? 'You have a price alert here' : 'Set a price alert'}
        colorPalette={hasAlert ? 'brand' : 'gray'}
        onClick={() => (user ? setOpen(true) : openDialog({ kind: 'login' }))}
      >
        {hasAlert ? <BellRing fill="currentColor" /> : <BellPlus />}
      </IconButton>
      <AlertSheet market={market} open={isOpen && !isCovered} onClose={() => setOpen(false)} />
    </>
  );
}
