import { Button, Flex } from '@chakra-ui/react';
import { Pin, PinOff, Tag } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { pinnedQuery } from '../../data/queries/markets.ts';
import { useUser } from '../../data/session/session.ts';
import { lazyDialog } from '../../ui/lazy.tsx';
import { ActionButton } from '../community/index.ts';
import { pinAction } from './actions.ts';

const TagsDialog = lazyDialog(async () => (await import('./TagsDialog.tsx')).TagsDialog);

function Buttons({ market }: { market: MarketView }): ReactNode {
  const [open, setOpen] = useState(false);
  const isPinned = useData(pinnedQuery).data?.some(({ id }) => id === market.id) ?? false;
  return (
    <Flex gap="2" mt="2">
      <Button flex="1" variant="outline" onClick={() => setOpen(true)}>
        <Tag /> Tags
      </Button>
      {market.status !== 'resolved' && !market.hidden && (
        <ActionButton action={pinAction(market, isPinned)} size="md" flex="1">
          {isPinned ? <PinOff /> : <Pin />}
        </ActionButton>
      )}
      <TagsDialog market={market} open={open} onClose={() => setOpen(false)} />
    </Flex>
  );
}

/** Only operators see it. */
export function MarketCuration({ market }: { market: MarketView }): ReactNode {
  return useUser()?.role === 'operator' && <Buttons market={market} />;
}
