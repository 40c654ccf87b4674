// A phone draws a market without the forms, whose dialog and slider are a third of its own code.
import { lazy, Suspense, type ComponentProps, type ReactNode } from 'react';

export const PlacedTicket = lazy(() => import('./PlacedTicket.tsx'));

const Sell = lazy(async () => ({ default: (await import('./SellDialog.tsx')).SellDialog }));

export function SellDialog(props: ComponentProps<typeof Sell>): ReactNode {
  return (
    <Suspense>
      <Sell {...props} />
    </Suspense>
  );
}
