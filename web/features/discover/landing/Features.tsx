import { Grid } from '@chakra-ui/react';
import { BadgePercent, Gift, ShieldCheck, Target, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSite } from '../../../data/queries/site.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { IconCard } from '../../../ui/layout/IconCard.tsx';
import { venueName } from '../../../venue/look.ts';
import { useIsFeeFree } from './useIsFeeFree.ts';

export function Features(): ReactNode {
  const { onRamp, onRampUrl, rewards } = useSite().data ?? {};
  const isFeeFree = useIsFeeFree();
  return (
    <Grid templateColumns={{ sm: '1fr 1fr', lg: 'repeat(4, 1fr)' }} gap="3">
      <IconCard icon={Target} title="Prices that forecast">
        Each price is a probability, set by people with something at stake. Check{' '}
        <AppLink to="/accuracy" variant="underline">
          their accuracy
        </AppLink>
        , and see who tops{' '}
        <AppLink to="/leaderboard" variant="underline">
          the leaderboard
        </AppLink>
        .
      </IconCard>
      {isFeeFree ? (
        <IconCard icon={BadgePercent} title="No fees, no bet limits">
          {venueName()} takes nothing from a trade or a payout. You see the shares and the price
          before you confirm.
        </IconCard>
      ) : (
        <IconCard icon={BadgePercent} title="No hidden costs">
          You see the shares, the price and any fee before you confirm. {venueName()} takes nothing
          from a payout.
        </IconCard>
      )}
      <IconCard icon={ShieldCheck} title="Backed in full">
        The dollar that a winning share pays is already held, and reaches your cash when the market
        resolves. If a proposed result is wrong, you can dispute it.
      </IconCard>
      <IconCard icon={Wallet} title="USDC in, USDC out">
        Pay from Phantom, another Solana wallet or an exchange, and withdraw to any of them.{' '}
        {onRamp === 'moonpay' && 'Or pay by card or bank transfer. '}
        {onRampUrl && (
          <AppLink to={onRampUrl} variant="underline">
            Buy USDC by card or bank transfer
          </AppLink>
        )}
      </IconCard>
      {(rewards?.making || rewards?.referrals) && (
        <Grid gridColumn="1 / -1">
          <IconCard icon={Gift} title="Rewards">
            {rewards.making && 'Some markets pay a daily sum for orders that rest near the price. '}
            {rewards.referrals && 'Bring a trader, and get a part of their fees. '}
            <AppLink to="/rewards" variant="underline">
              See what is on offer
            </AppLink>
          </IconCard>
        </Grid>
      )}
    </Grid>
  );
}
