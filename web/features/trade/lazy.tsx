// A phone draws a market without the forms, whose dialog and slider are a third of its own code.
import { Suspense, type ComponentProps, type ReactNode } from 'react';
import { lazyComponent } from '../../ui/lazy.tsx';

export const BetDialog = lazyComponent(async () => (await import('./bet/BetDialog.tsx')).BetDialog);
export const TicketForm = lazyComponent(async () => (await import('./TicketForm.tsx')).TicketForm);
export const TicketSheet = lazyComponent(
  async () => (await import('./TicketForm.tsx')).TicketSheet,
);

const Sell = lazyComponent(async () => (await import('./SellDialog.tsx')).SellDialog);

export function SellDialog(props: ComponentProps<typeof Sell>): ReactNode {
  return (
    <Suspense>
      <Sell {...props} />
    </Suspense>
  );
}
