import { Button, Grid, Span } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { HouseAccountView, WithdrawalView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { newRequestId } from '../../../data/api/requestId.ts';
import { useData } from '../../../data/cache/useData.ts';
import { houseQuery } from '../../../data/queries/house.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Fact, Facts, Figure } from '../../../ui/layout/Facts.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import {
  formatBalance,
  formatDollars,
  formatShortDollars,
  shortAddress,
} from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ActionSheet } from '../sports/ActionSheet.tsx';
import { OnChain, OnChainFacts, TransferBadge } from '../treasury/parts.tsx';

function Payout({ payout }: { payout: WithdrawalView }): ReactNode {
  const { amount, walletAddress, status, hold, failureReason, delayReason } = payout;
  const detail = failureReason ?? delayReason ?? `To ${shortAddress(walletAddress)}`;
  return (
    <Row name={`Payout of ${formatDollars(amount)}`} detail={detail}>
      <TransferBadge status={status} isHeld={hold !== null} />
    </Row>
  );
}

function SpentToday(props: {
  label: string;
  of: HouseAccountView['spending']['pools'];
}): ReactNode {
  const { limit, spentToday } = props.of;
  return (
    <Fact label={props.label}>
      {formatShortDollars(spentToday)}
      <Span color="fg.muted" fontWeight="normal">
        {limit === null ? ', no limit' : ` of ${formatShortDollars(limit)}`}
      </Span>
    </Fact>
  );
}

function PayoutSheet({
  house,
  onClose,
}: {
  house: HouseAccountView;
  onClose: () => void;
}): ReactNode {
  const helper = `The house has ${formatBalance(house.cash)}. New games and rewards are paid from what stays.`;
  return (
    <ActionSheet
      title="Pay out to the host"
      subject="It goes to the wallet in the host's settings. Every operator is told."
      amounts={[{ name: 'amount', label: 'Amount', helper, initial: '' }]}
      submitLabel="Send payout"
      doneTitle="Payout requested"
      send={(typed) =>
        api.call('POST /api/operator/house/withdrawals', { id: newRequestId(), ...typed })
      }
      onClose={onClose}
    >
      <OnChainFacts>
        <OnChain label="To" value={house.address} kind="address" />
      </OnChainFacts>
    </ActionSheet>
  );
}

export function HouseAccount(): ReactNode {
  const query = useData(houseQuery);
  const [isPaying, setPaying] = useState(false);
  const payOut = query.data?.address && (
    <Button size="sm" disabled={query.data.cash === '0'} onClick={() => setPaying(true)}>
      Pay out
    </Button>
  );
  return (
    <Panel as="section" aria-label="The house's money" title="The house's money" action={payOut}>
      <Loaded query={query} what="the house">
        {(house) => (
          <>
            <Grid as="dl" templateColumns="1fr 1fr" gap="4" textStyle="lg">
              <Figure label="Cash">{formatBalance(house.cash)}</Figure>
              <Figure label="In pools">{formatBalance(house.inPools)}</Figure>
            </Grid>
            <Facts mt="4" textStyle="sm">
              <Fact label="Trading fees, all time">{formatDollars(house.feesEarned)}</Fact>
              <SpentToday label="Into pools today" of={house.spending.pools} />
              <SpentToday label="Rewards today" of={house.spending.rewards} />
              <SpentToday label="Credits today" of={house.spending.credits} />
            </Facts>
            {house.address === null && (
              <Prose mt="4" fontSize="xs">
                The house pays out only to the host's wallet. To name it, set HUNCH_HOUSE_ADDRESS on
                the server.
              </Prose>
            )}
            {house.withdrawals.length > 0 && (
              <Rows aria-label="Latest payouts">
                {house.withdrawals.map((payout, index) => (
                  <Payout key={index} payout={payout} />
                ))}
              </Rows>
            )}
            {isPaying && <PayoutSheet house={house} onClose={() => setPaying(false)} />}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
