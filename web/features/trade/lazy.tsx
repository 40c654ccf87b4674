// A phone draws a market without the forms, whose dialog and slider are a third of its own code.
import { lazy, Suspense, type ComponentProps, type ReactNode } from 'react';

export const TicketForm = lazy(async () => ({
  default: (await import('./TicketForm.tsx')).TicketForm,
}));
export const TicketSheet = lazy(async () => ({
  default: (await import('./TicketForm.tsx')).TicketSheet,
}));

const Sell = lazy(async () => ({ default: (await import('./SellDialog.tsx')).SellDialog }));

export function SellDialog(props: ComponentProps<typeof Sell>): ReactNode {
  return (
    <Suspense>
      <Sell {...props} />
    </Suspense>
  );
}
