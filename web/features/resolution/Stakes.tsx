import { Badge, Box, Table, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { StakesView } from '#shared/views';
import { Change } from '../../ui/market/Change.tsx';
import { formatDollars } from '../../ui/text/format.ts';
import { plural } from '../../ui/text/plural.ts';
import { payoutFor, type Stake } from './verdict.ts';

function Row(props: { stake: Stake; payouts: string[]; children: ReactNode }): ReactNode {
  const paid = payoutFor(props.stake, props.payouts);
  return (
    <Table.Row bg="transparent">
      <Table.Cell overflowWrap="anywhere">{props.children}</Table.Cell>
      <Table.Cell textAlign="end">{formatDollars(paid)}</Table.Cell>
      <Table.Cell textAlign="end">
        <Change value={paid - fromDecimal(props.stake.cost)} />
      </Table.Cell>
    </Table.Row>
  );
}

/** Who gains and loses how much by a result, against what their stake cost. */
export function Stakes({ stakes, payouts }: { stakes: StakesView; payouts: string[] }): ReactNode {
  const { holders, others } = stakes;
  return (
    <Box
      role="group"
      aria-label="Who gains and loses"
      tabIndex={0}
      maxH="15rem"
      overflowY="auto"
      flexShrink="0"
      borderWidth="1px"
      borderRadius="control"
    >
      <Table.Root size="sm" css={{ '& tr:last-child td': { borderBottomWidth: 0 } }}>
        <Table.Header>
          <Table.Row bg="bg.subtle">
            <Table.ColumnHeader>Holder</Table.ColumnHeader>
            <Table.ColumnHeader textAlign="end">Paid</Table.ColumnHeader>
            <Table.ColumnHeader textAlign="end" whiteSpace="nowrap">
              Gain or loss
            </Table.ColumnHeader>
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {holders.map((holder, index) => (
            <Row key={index} stake={holder} payouts={payouts}>
              @{holder.handle}{' '}
              {holder.isProvider && (
                <Badge size="sm">{holder.isCreator ? 'Creator' : 'Provider'}</Badge>
              )}
            </Row>
          ))}
          {others.count > 0 && (
            <Row stake={others} payouts={payouts}>
              <Text color="fg.muted">{plural(others.count, 'other holder')}</Text>
            </Row>
          )}
        </Table.Body>
      </Table.Root>
    </Box>
  );
}
