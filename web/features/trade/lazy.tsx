// A phone draws a market without the forms, whose dialog and slider are a third of its own code.
import { Suspense, useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { lazyComponent } from '../../ui/lazy.tsx';

export const BetDialog = lazyComponent(async () => (await import('./bet/BetDialog.tsx')).BetDialog);
export const TicketForm = lazyComponent(async () => (await import('./TicketForm.tsx')).TicketForm);

const Sheet = lazyComponent(async () => (await import('./TicketForm.tsx')).TicketSheet);

/** Fetched at the first touch of the page, so that it never competes with the market itself. */
export function TicketSheet(props: ComponentProps<typeof Sheet>): ReactNode {
  const [isWanted, setWanted] = useState(false);
  if (props.ticket.isOpen && !isWanted) setWanted(true);
  useEffect(() => {
    const want = (): void => setWanted(true);
    addEventListener('pointerdown', want, { once: true });
    return () => removeEventListener('pointerdown', want);
  }, []);
  return isWanted && <Sheet {...props} />;
}

const Sell = lazyComponent(async () => (await import('./SellDialog.tsx')).SellDialog);

export function SellDialog(props: ComponentProps<typeof Sell>): ReactNode {
  return (
    <Suspense>
      <Sell {...props} />
    </Suspense>
  );
}
