import { Button, Flex, Grid } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { HouseView } from '#shared/views';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Figure } from '../../../ui/layout/Facts.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { formatBalance, formatShortDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';
import { FundDialog, TermsDialog } from './dialogs.tsx';

export function House({ house }: { house: HouseView }): ReactNode {
  const [dialog, setDialog] = useState<'fund' | 'terms' | null>(null);
  const { state, message, waitingGames } = house;
  const close = (): void => setDialog(null);

  return (
    <Panel as="section" aria-label="The house" title="The house">
      {message && (
        <Notice status={state === 'ready' ? 'info' : 'warning'} mb="4">
          {message}
          {waitingGames > 0 && ` Waiting: ${plural(waitingGames, 'game')}.`}
        </Notice>
      )}
      <Grid as="dl" templateColumns="1fr 1fr" gap="4" textStyle="lg">
        <Figure label="Cash">{formatBalance(house.cash)}</Figure>
        <Figure label="In pools">{formatBalance(house.inPools)}</Figure>
        <Figure label="Each new pool">{formatShortDollars(house.poolSize)}</Figure>
        <Figure label="Cap on all pools">{formatShortDollars(house.cap)}</Figure>
      </Grid>
      <Flex wrap="wrap" gap="2" mt="4">
        <Button onClick={() => setDialog('fund')}>Fund the house</Button>
        <Button variant="outline" onClick={() => setDialog('terms')}>
          Change limits
        </Button>
      </Flex>
      {dialog === 'fund' && <FundDialog house={house} onClose={close} />}
      {dialog === 'terms' && <TermsDialog house={house} onClose={close} />}
    </Panel>
  );
}
