import { Grid, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useData } from '../../data/cache/useData.ts';
import { rewardsQuery } from '../../data/queries/rewards.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { Page } from '../../ui/layout/Page.tsx';
import { PageHeading } from '../../ui/layout/PageHeading.tsx';
import { Earnings } from './Earnings.tsx';
import { PayingMarkets } from './PayingMarkets.tsx';
import { Referrals } from './Referrals.tsx';
import { WhatQualifies } from './WhatQualifies.tsx';

export function RewardsPage(): ReactNode {
  const rewards = useData(rewardsQuery);
  return (
    <Page title="Rewards" maxW="5xl">
      <PageHeading title="Rewards" lead="What the house pays for liquidity, and for new traders." />
      <Loaded query={rewards} what="rewards" rowHeight="32">
        {({ you, markets, terms, referralShare }) => (
          <Stack gap="3">
            {you && <Earnings you={you} />}
            <Grid templateColumns={{ base: '1fr', md: '3fr 2fr' }} gap="3" alignItems="start">
              <Stack gap="3" minW="0">
                <PayingMarkets markets={markets} />
                {markets.length > 0 && <WhatQualifies terms={terms} />}
              </Stack>
              <Referrals you={you} share={referralShare} />
            </Grid>
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
