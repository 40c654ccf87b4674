import { Badge, Button, Grid, Stack } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { fromDecimal, toDecimal } from '#shared/money';
import type { RewardsConsoleView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { rewardsConsoleQuery } from '../../../data/queries/rewards.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Figure } from '../../../ui/layout/Facts.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatBalance, formatDollars, formatShortDollars } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { MarketSearch } from './MarketSearch.tsx';
import { DailyRewardSheet, ReferralShareSheet, type RewardedMarket } from './sheets.tsx';

function Spending({ view }: { view: RewardsConsoleView }): ReactNode {
  const { budgeted, dailyLimit, paidToday, unpaid, houseCash } = view;
  const isShort = fromDecimal(houseCash) < fromDecimal(unpaid) + fromDecimal(budgeted);
  return (
    <Panel as="section" aria-label="Spending on rewards">
      {isShort && (
        <Notice status="warning" title="The house cannot pay a whole day of rewards" mb="4">
          Makers earn nothing once its cash is used up. Fund the house, or lower the rewards.
        </Notice>
      )}
      <Grid
        as="dl"
        templateColumns={{ base: '1fr 1fr', md: 'repeat(5, 1fr)' }}
        gap="4"
        textStyle="lg"
      >
        <Figure label="On offer each day">{formatShortDollars(budgeted)}</Figure>
        <Figure label="Host's daily limit">
          {dailyLimit === null ? 'None' : formatShortDollars(dailyLimit)}
        </Figure>
        <Figure label="Paid today">{formatDollars(paidToday)}</Figure>
        <Figure label="Still to be paid">{formatDollars(unpaid)}</Figure>
        <Figure label="House's cash">{formatBalance(houseCash)}</Figure>
      </Grid>
    </Panel>
  );
}

function Makers({ markets }: Pick<RewardsConsoleView, 'markets'>): ReactNode {
  const [chosen, choose] = useState<RewardedMarket>();
  const [additions, setAdditions] = useState(0);
  return (
    <Panel as="section" aria-label="Makers" title="Makers">
      <Prose mb="3">
        Makers share a market's daily reward by the orders that they rest near its price. What they
        do not earn stays with the house.
      </Prose>
      <MarketSearch key={additions} except={markets} onChoose={choose} />
      {markets.length > 0 && (
        <Rows aria-label="Markets with a reward">
          {markets.map((market) => (
            <Row
              key={market.marketId}
              name={
                <>
                  <AppLink
                    to={marketPath({ id: market.marketId })}
                    py="0.5"
                    overflowWrap="anywhere"
                  >
                    {market.title}
                  </AppLink>
                  {!market.isPaying && <Badge colorPalette="warning">Not paying now</Badge>}
                </>
              }
              detail={`${formatShortDollars(market.dailyReward)} a day`}
            >
              <Button
                size="sm"
                variant="outline"
                aria-label={`Change the reward: ${market.title}`}
                onClick={() => choose(market)}
              >
                Change
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      {chosen && (
        <DailyRewardSheet
          market={chosen}
          onSaved={() => setAdditions(additions + 1)}
          onClose={() => choose(undefined)}
        />
      )}
    </Panel>
  );
}

function Referrals({ share }: { share: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Panel as="section" aria-label="Referrals" title="Referrals">
      <Prose>
        {share === '0'
          ? "Off. Whoever brings a trader can get a part of the house's half of that trader's fees."
          : `Whoever brings a trader gets ${toDecimal(fromDecimal(share) * 100n)}% of the house's half of that trader's fees.`}
      </Prose>
      <Button mt="4" variant="outline" onClick={() => setOpen(true)}>
        Set the share
      </Button>
      {isOpen && <ReferralShareSheet share={share} onClose={() => setOpen(false)} />}
    </Panel>
  );
}

export function RewardsConsole(): ReactNode {
  const rewards = useData(rewardsConsoleQuery);
  return (
    <Loaded query={rewards} what="rewards" rowHeight="24">
      {(view) => (
        <Stack gap="3">
          <Spending view={view} />
          <Grid templateColumns={{ base: '1fr', md: '3fr 2fr' }} gap="3" alignItems="start">
            <Makers markets={view.markets} />
            <Referrals share={view.referralShare} />
          </Grid>
        </Stack>
      )}
    </Loaded>
  );
}
