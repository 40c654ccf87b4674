// Each dialog outlasts its button, which goes as soon as the market moves on.
import { Button, type ButtonProps } from '@chakra-ui/react';
import { Flag, Gavel } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useUser } from '../../data/session/session.ts';
import { ProposeDialog, RulingDialog } from './lazy.ts';

type MarketButtonProps = ButtonProps & { market: MarketView };

/** For operators. Others see nothing. */
export function RulingButton({ market, ...rest }: MarketButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  if (useUser()?.role !== 'operator') return null;
  return (
    <>
      {market.status !== 'resolved' && (
        <Button variant="outline" onClick={() => setOpen(true)} {...rest}>
          <Gavel />{' '}
          {market.proposal?.proposedBy === 'operator' ? 'Review ruling' : 'Resolve market'}
        </Button>
      )}
      <RulingDialog market={market} open={open} onClose={() => setOpen(false)} />
    </>
  );
}

/** For the creator. An operator who created the market rules instead. */
export function ProposeButton({ market, ...rest }: MarketButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  const { status } = market;
  if (useUser()?.role === 'operator') return null;
  return (
    <>
      {(status === 'active' || status === 'closed') && (
        <Button
          variant={status === 'closed' ? 'solid' : 'outline'}
          onClick={() => setOpen(true)}
          {...rest}
        >
          <Flag /> Propose result
        </Button>
      )}
      <ProposeDialog market={market} open={open} onClose={() => setOpen(false)} />
    </>
  );
}
