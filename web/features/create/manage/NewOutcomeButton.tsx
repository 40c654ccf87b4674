import { Button, type ButtonProps } from '@chakra-ui/react';
import { Split } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MAX_OUTCOMES } from '#shared/limits';
import type { MarketView } from '#shared/views';
import { useIsCreator } from '../../../data/queries/creation.ts';
import { useUser } from '../../../data/session/session.ts';
import { lazyDialog } from '../../../ui/lazy.tsx';

const NewOutcomeDialog = lazyDialog(
  async () => (await import('./NewOutcomeDialog.tsx')).NewOutcomeDialog,
);

/** For operators, and for a creator who is the only provider, in a market with an Other. */
export function NewOutcomeButton({
  market,
  ...rest
}: ButtonProps & { market: MarketView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isOperator = useUser()?.role === 'operator';
  const ownsPool = useIsCreator(market) && market.providerCount === 1;
  const other = market.outcomes.find((outcome) => outcome.other);
  const hasRoom = market.status === 'active' && market.outcomes.length < MAX_OUTCOMES;
  if (!other || !hasRoom || !(isOperator || ownsPool)) return null;
  return (
    <>
      <Button variant="outline" onClick={() => setOpen(true)} {...rest}>
        <Split /> Add an outcome
      </Button>
      {isOpen && (
        <NewOutcomeDialog open {...{ market, other, isOperator }} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
