import { Box, chakra, Flex, Table } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { AccuracyView } from '#shared/views';
import { formatPercent } from '../../../ui/text/format.ts';
import { likelyRange } from './interval.ts';

type Bucket = AccuracyView['buckets'][number];

const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const RADIUS = { least: 4, most: 10 };

const percent = (share: number): string => `${Math.round(share * 100)}%`;
// In percentages of the plot, so that it fits any width and its text keeps its size.
const across = (share: number): string => `${share * 100}%`;
const up = (share: number): string => across(1 - share);

function Point({ bucket, largest }: { bucket: Bucket; largest: number }): ReactNode {
  const { count, cameTrue } = bucket;
  const x = across(Number(bucket.averagePrice));
  const { low, high } = likelyRange(cameTrue, count);
  const radius = Math.max(RADIUS.least, RADIUS.most * Math.sqrt(count / largest));
  return (
    <g>
      <title>{`Priced near ${bucket.percent}%: ${cameTrue} of ${count} came true`}</title>
      <chakra.g stroke="chart.1" strokeOpacity="0.35" strokeWidth="3" strokeLinecap="round">
        <line x1={x} x2={x} y1={up(low)} y2={up(high)} />
      </chakra.g>
      <chakra.g fill="chart.1" stroke="bg.panel" strokeWidth="2">
        <circle cx={x} cy={up(cameTrue / count)} r={radius} />
      </chakra.g>
    </g>
  );
}

export function CalibrationPlot({
  buckets,
  priceLabel,
}: {
  buckets: Bucket[];
  priceLabel: string;
}): ReactNode {
  const largest = Math.max(...buckets.map(({ count }) => count));
  return (
    <figure>
      <Box textStyle="label">Came true</Box>
      <Box ps="11" pe="4" pt="4" pb="7">
        <chakra.svg
          role="img"
          aria-label="How often outcomes came true, against their price. The table gives the same figures."
          display="block"
          w="full"
          aspectRatio={{ base: '1', md: '4 / 3' }}
          overflow="visible"
          textStyle="xs"
        >
          {TICKS.map((tick) => (
            <g key={tick}>
              <chakra.g stroke="border">
                <line x1="0" x2="100%" y1={up(tick)} y2={up(tick)} />
                <line y1="0" y2="100%" x1={across(tick)} x2={across(tick)} />
              </chakra.g>
              <chakra.g fill="fg.muted">
                <text x="-12" y={up(tick)} dy="4" textAnchor="end">
                  {percent(tick)}
                </text>
                <text x={across(tick)} y="100%" dy="24" textAnchor="middle">
                  {percent(tick)}
                </text>
              </chakra.g>
            </g>
          ))}
          <chakra.g stroke="fg.subtle" strokeDasharray="4 5">
            <line x1="0" y1="100%" x2="100%" y2="0" />
          </chakra.g>
          {buckets.map((bucket) => (
            <Point key={bucket.percent} bucket={bucket} largest={largest} />
          ))}
        </chakra.svg>
      </Box>
      <Box textStyle="label" textAlign="end">
        {priceLabel}
      </Box>
      <Flex as="figcaption" wrap="wrap" columnGap="4" rowGap="1" mt="3" textStyle="label">
        <Flex align="center" gap="1.5">
          <Box w="4" borderTopWidth="1px" borderStyle="dashed" borderColor="fg.subtle" /> Perfect
          accuracy
        </Flex>
        <Flex align="center" gap="1.5">
          <Box boxSize="2.5" borderRadius="full" bg="chart.1" /> Larger with more outcomes
        </Flex>
        <Flex align="center" gap="1.5">
          <Box w="3px" h="3.5" borderRadius="full" bg="chart.1" opacity="0.35" /> 95% range
        </Flex>
      </Flex>
    </figure>
  );
}

export function CalibrationTable({ buckets }: { buckets: Bucket[] }): ReactNode {
  return (
    <Table.Root
      size="sm"
      aria-label="Outcomes by price"
      css={{ '& :is(th, td):not(:first-of-type)': { textAlign: 'end' }, '& td': { py: '2.5' } }}
    >
      <Table.Header>
        <Table.Row>
          {['Priced near', 'Average', 'Count', 'Came true'].map((name) => (
            <Table.ColumnHeader key={name} whiteSpace="normal">
              {name}
            </Table.ColumnHeader>
          ))}
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {buckets.map((bucket) => (
          <Table.Row key={bucket.percent}>
            <Table.Cell fontWeight="semibold">{bucket.percent}%</Table.Cell>
            <Table.Cell color="fg.muted">{formatPercent(bucket.averagePrice)}</Table.Cell>
            <Table.Cell color="fg.muted">{bucket.count.toLocaleString('en-US')}</Table.Cell>
            <Table.Cell fontWeight="semibold">{percent(bucket.cameTrue / bucket.count)}</Table.Cell>
          </Table.Row>
        ))}
      </Table.Body>
    </Table.Root>
  );
}
