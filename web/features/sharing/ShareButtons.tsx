import { IconButton, type IconButtonProps } from '@chakra-ui/react';
import { Share } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MarketView, PositionView } from '#shared/views';
import { MarketSheet, PositionSheet } from './lazy.ts';

export function ShareMarketButton({ market }: { market: MarketView }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        size="sm"
        variant="ghost"
        aria-label="Share"
        title="Share"
        onClick={() => setOpen(true)}
      >
        <Share />
      </IconButton>
      <MarketSheet market={market} open={open} onClose={() => setOpen(false)} />
    </>
  );
}

export function SharePositionButton({
  held,
  ...rest
}: IconButtonProps & { held: PositionView }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        size="xs"
        variant="ghost"
        aria-label="Make a card of this position"
        title="Share as a card"
        onClick={() => setOpen(true)}
        {...rest}
      >
        <Share />
      </IconButton>
      <PositionSheet held={held} open={open} onClose={() => setOpen(false)} />
    </>
  );
}
