import { Button, type ButtonProps } from '@chakra-ui/react';
import { Image } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useIsCreator } from '../../data/queries/creation.ts';
import { useUser } from '../../data/session/session.ts';
import { lazyDialog } from '../../ui/lazy.tsx';

const PicturesDialog = lazyDialog(
  async () => (await import('./PicturesDialog.tsx')).PicturesDialog,
);

/** For an operator, and for the creator while there is a picture that they may set. */
export function PicturesButton({
  market,
  ...rest
}: ButtonProps & { market: MarketView }): ReactNode {
  const [open, setOpen] = useState(false);
  const isOperator = useUser()?.role === 'operator';
  const isCreator = useIsCreator(market);
  const isLocked = market.rulesLocked || market.status !== 'active';
  if (!isOperator && !(isCreator && (!isLocked || !market.imageUrl))) return null;
  return (
    <>
      <Button variant="outline" onClick={() => setOpen(true)} {...rest}>
        <Image /> Pictures
      </Button>
      <PicturesDialog
        market={market}
        needsReason={!isCreator || (isOperator && isLocked)}
        withOutcomes={isOperator || !isLocked}
        open={open}
        onClose={() => setOpen(false)}
      />
    </>
  );
}
