import { Badge, Flex, Stack, Text } from '@chakra-ui/react';
import { Fragment, type ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { TreasuryView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { treasuryQuery } from '../../../data/queries/operator.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { formatDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';
import { venueName } from '../../../venue/look.ts';
import { OnChain, OnChainFacts } from './parts.tsx';

type Cold = NonNullable<TreasuryView['cold']>;

function formatWait(seconds: number): string {
  if (seconds % 3_600 === 0) return plural(seconds / 3_600, 'hour');
  return seconds % 60 === 0 ? plural(seconds / 60, 'minute') : plural(seconds, 'second');
}

function describeRule({ declared, hotLimit, waitSeconds }: Cold, isProven: boolean): string {
  if (declared === null) return 'No cold wallet is declared now, so nothing more is sent.';
  if (!isProven) {
    return 'Nothing goes to it until it has proved itself. Send any amount of USDC from it to the treasury, where it becomes house money.';
  }
  if (hotLimit === null) return 'Nothing is sent to it until HUNCH_HOT_LIMIT is set.';
  const when = waitSeconds === 0 ? 'at once' : `after ${formatWait(waitSeconds)}`;
  return `What the treasury holds over ${formatDollars(hotLimit)} goes there ${when}. To bring some back, send USDC from it to the treasury, with no memo.`;
}

export function BringBack(): ReactNode {
  const { cold, address = '' } = useData(treasuryQuery).data ?? {};
  if (!cold || cold.bringBack === '0') return null;
  const { bringBack, hotLimit } = cold;
  const refill = hotLimit && hotLimit !== '0' && fromDecimal(bringBack) + fromDecimal(hotLimit);
  return (
    <Notice status="warning" title={`Bring back ${bringBack} USDC from the cold wallet`}>
      Withdrawals are waiting for it. Send it from the cold wallet's own USDC account to the
      treasury, and they are paid by themselves.
      {refill && ` ${formatDollars(refill)} would also fill the treasury to its limit.`}
      <Flex wrap="wrap" gap="2" mt="2">
        <CopyButton value={address} label="Copy address" />
        <CopyButton value={bringBack} label="Copy amount" />
      </Flex>
    </Notice>
  );
}

export function ColdStorage(): ReactNode {
  const cold = useData(treasuryQuery).data?.cold;
  if (!cold) return null;
  const { declared, wallets } = cold;
  const isProven = wallets.some(({ address }) => address === declared);
  const badge = declared !== null && !isProven && <Badge colorPalette="warning">Not proven</Badge>;
  return (
    <Panel title="Cold wallet" action={badge}>
      <Stack gap="3">
        <Text fontSize="sm" textStyle="prose" color="fg.muted">
          {describeRule(cold, isProven)}
        </Text>
        <OnChainFacts>
          {!isProven && <OnChain label="Declared" value={declared} kind="address" />}
          {wallets.map(({ address, balance, counted }) => (
            <Fragment key={address}>
              <OnChain
                label={address === declared ? 'Address' : 'Former'}
                value={address}
                kind="address"
              />
              <OnChain label="Holds" value={`${balance} USDC`} />
              {counted !== balance && (
                <OnChain label={`Of ${venueName()}'s`} value={`${counted} USDC`} />
              )}
            </Fragment>
          ))}
        </OnChainFacts>
      </Stack>
    </Panel>
  );
}
