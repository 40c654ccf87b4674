import { Badge, Box, Stack, Table, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { RefundsView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { refundsQuery } from '../../../data/queries/voids.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { formatDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';

interface Line {
  name: ReactNode;
  figures: string[];
}

function Figures({ headings, lines }: { headings: string[]; lines: Line[] }): ReactNode {
  return (
    <Box flexShrink="0" overflow="hidden" borderWidth="1px" borderRadius="control">
      <Table.Root
        size="sm"
        aria-label={headings[0]}
        css={{ '& tr:last-child td': { borderBottomWidth: 0 } }}
      >
        <Table.Header>
          <Table.Row bg="bg.subtle">
            {headings.map((heading, column) => (
              <Table.ColumnHeader key={heading} {...(column > 0 && { textAlign: 'end', w: '24' })}>
                {heading}
              </Table.ColumnHeader>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {lines.map(({ name, figures }, row) => (
            <Table.Row key={row} bg="transparent">
              <Table.Cell overflowWrap="anywhere" fontVariantNumeric="normal">
                {name}
              </Table.Cell>
              {figures.map((figure, column) => (
                <Table.Cell key={column} textAlign="end">
                  {formatDollars(figure)}
                </Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Box>
  );
}

const shortfallOf = ({ claim, refund }: RefundsView['creator']): bigint =>
  fromDecimal(claim) - fromDecimal(refund);

const claimLine = (name: string, { claim, refund }: RefundsView['creator']): Line => ({
  name,
  figures: [claim, refund],
});

function Verdict({ traders, providers }: RefundsView): ReactNode {
  const [who, missing] =
    shortfallOf(traders) > 0n
      ? ['Traders', shortfallOf(traders)]
      : ['Providers', shortfallOf(providers)];
  if (missing === 0n)
    return <Notice status="neutral">Traders and other providers get all that they claim.</Notice>;
  return (
    <Notice status="warning" title={`${who} are ${formatDollars(missing)} short`}>
      Accounts that trade with each other can inflate a claim at the others&apos; cost. If that is
      what happened, choose Split and state the payouts.
    </Notice>
  );
}

function ProfitTaken({ count, total, largest }: RefundsView['profitTaken']): ReactNode {
  if (count === 0)
    return <Text color="fg.muted">Nobody has taken out more than they paid in.</Text>;
  const lines: Line[] = largest.map(({ handle, isCreator, profit }) => ({
    name: (
      <>
        @{handle} {isCreator && <Badge size="sm">Creator</Badge>}
      </>
    ),
    figures: [profit],
  }));
  if (count > largest.length)
    lines.push({ name: `All ${plural(count, 'account')}`, figures: [total] });
  return <Figures headings={['Took profit', 'Keeps']} lines={lines} />;
}

function Refunds(refunds: RefundsView): ReactNode {
  const { traders, providers, creator, largestClaims, profitTaken } = refunds;
  const ranks = [
    claimLine(plural(traders.count, 'trader'), traders),
    ...(providers.count > 0 ? [claimLine(plural(providers.count, 'provider'), providers)] : []),
    claimLine('The creator', creator),
  ];
  return (
    <Stack gap="2.5" textStyle="sm">
      <Verdict {...refunds} />
      <Figures headings={['Paid in this order', 'Claim', 'Gets']} lines={ranks} />
      <ProfitTaken {...profitTaken} />
      {largestClaims.length > 0 && (
        <Figures
          headings={['Largest claims', 'Claim', 'Gets']}
          lines={largestClaims.map((each) => claimLine(`@${each.handle}`, each))}
        />
      )}
    </Stack>
  );
}

/** What an operator sees before voiding a market that refunds. */
export function RefundPreview({ marketId }: { marketId: string }): ReactNode {
  return (
    <Loaded query={useData(refundsQuery, { marketId })} what="the refunds" rows={3} rowHeight="8">
      {(refunds) => <Refunds {...refunds} />}
    </Loaded>
  );
}
