import { Button, type ButtonProps } from '@chakra-ui/react';
import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { resolverOf } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import { useUser } from '../../../data/session/session.ts';
import { lazyDialog } from '../../../ui/lazy.tsx';

const AmendDialog = lazyDialog(async () => (await import('./AmendDialog.tsx')).AmendDialog);

/** Only operators see it. */
export function AmendButton({ market, ...rest }: ButtonProps & { market: MarketView }): ReactNode {
  const [open, setOpen] = useState(false);
  if (useUser()?.role !== 'operator' || resolverOf(market).hasFixedTerms) return null;
  return (
    <>
      <Button variant="outline" onClick={() => setOpen(true)} {...rest}>
        <Pencil /> Amend
      </Button>
      <AmendDialog market={market} open={open} onClose={() => setOpen(false)} />
    </>
  );
}
