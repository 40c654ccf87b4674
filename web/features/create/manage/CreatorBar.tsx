import { Box, Button, Flex, Text } from '@chakra-ui/react';
import { MessageSquarePlus, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MAX_CLARIFICATIONS } from '#shared/limits';
import { resolverOf } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import { useFollowLock, useIsCreator } from '../../../data/queries/creation.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { lazyDialog } from '../../../ui/lazy.tsx';
import { ProposeButton } from '../../resolution/index.ts';

const WordingDialog = lazyDialog(async () => (await import('./WordingDialog.tsx')).WordingDialog);
const ClarifyDialog = lazyDialog(async () => (await import('./ClarifyDialog.tsx')).ClarifyDialog);

const BUTTON = { size: 'sm', flex: { base: '1 0 auto', lg: 'none' } } as const;

function adviceFor({ status, rulesLocked }: MarketView): string {
  if (status === 'closed') return 'Holders are waiting for the result.';
  if (status !== 'active') return 'The pool returns to your cash once the result is final.';
  return rulesLocked
    ? 'Others have taken part, so the wording is fixed.'
    : 'You can reword it until someone else places an order or adds liquidity.';
}

/** What a market's creator can still do with it. Others see nothing. */
export function CreatorBar({ market }: { market: MarketView }): ReactNode {
  const [dialog, setDialog] = useState<'wording' | 'clarify'>();
  const close = (): void => setDialog(undefined);
  // Where a feed settles it, the creator can do nothing that others cannot.
  const isCreator = useIsCreator(market) && resolverOf(market).isPerson;
  useFollowLock(market, isCreator);
  if (!isCreator || market.status === 'resolved') return null;
  return (
    <Panel as="section" aria-label="Your market" py="3">
      <Flex wrap="wrap" align="center" justify="space-between" gap="3">
        <Box textStyle="sm" fontVariantNumeric="normal">
          <Text fontWeight="semibold">You created this market</Text>
          <Text textStyle="xs" color="fg.muted">
            {adviceFor(market)}
          </Text>
        </Box>
        <Flex wrap="wrap" gap="2" w={{ base: 'full', lg: 'auto' }}>
          {market.status === 'active' && !market.rulesLocked && (
            <Button {...BUTTON} variant="outline" onClick={() => setDialog('wording')}>
              <Pencil /> Edit wording
            </Button>
          )}
          {market.clarifications.length < MAX_CLARIFICATIONS && (
            <Button {...BUTTON} variant="outline" onClick={() => setDialog('clarify')}>
              <MessageSquarePlus /> Clarify
            </Button>
          )}
          <ProposeButton {...BUTTON} market={market} />
        </Flex>
      </Flex>
      <WordingDialog market={market} open={dialog === 'wording'} onClose={close} />
      <ClarifyDialog market={market} open={dialog === 'clarify'} onClose={close} />
    </Panel>
  );
}
