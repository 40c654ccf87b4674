import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal, toDecimal } from '#shared/money';
import type { RewardsView } from '#shared/views';
import { openDialog } from '../../data/dialogs.ts';
import { useSite } from '../../data/queries/site.ts';
import { CopyButton } from '../../ui/buttons/CopyButton.tsx';
import { Fact, Facts } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatCount } from '../../ui/text/format.ts';
import { Prose } from '../../ui/text/Prose.tsx';

function describeOffer(share: string, isFeeFree: boolean): string {
  const later = 'Whoever signs up by your link still counts as yours, should that change.';
  if (share === '0') return `Referrals earn nothing here at present. ${later}`;
  if (isFeeFree) return `Referrals earn a part of fees, and no market charges any. ${later}`;
  const percent = toDecimal(fromDecimal(share) * 100n);
  return `When someone who signed up by your link pays a fee, you get ${percent}% of the house's half. It costs them nothing more, and you never see who they are.`;
}

export function Referrals({ you, share }: { you: RewardsView['you']; share: string }): ReactNode {
  const site = useSite().data;
  const isFeeFree = site?.highestFeeRate === '0';
  return (
    <Panel as="section" aria-label="Invite traders" title="Invite traders">
      <Stack gap="4">
        <Prose>{describeOffer(share, isFeeFree)}</Prose>
        {site?.signUp === 'invite_only' && (
          <Prose>
            Sign-up here is by invitation, so whoever follows your link also needs a code from the
            host.
          </Prose>
        )}
        {you ? (
          <>
            <Flex
              align="center"
              gap="2"
              ps="3"
              pe="1.5"
              py="1.5"
              borderRadius="control"
              bg="bg.muted"
            >
              <Text flex="1" minW="0" textStyle="xs" overflowWrap="anywhere" userSelect="all">
                {you.referralLink}
              </Text>
              <CopyButton value={you.referralLink} label="Copy link" />
            </Flex>
            <Facts textStyle="sm">
              <Fact label="Signed up by your link">{formatCount(you.referredTraders)}</Fact>
            </Facts>
          </>
        ) : (
          <Button onClick={() => openDialog({ kind: 'login' })}>Log in for your link</Button>
        )}
      </Stack>
    </Panel>
  );
}
