import { Badge, Box, Flex, Grid, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { OutcomeView } from '#shared/views';
import { formatPercent } from '../../../ui/text/format.ts';
import { Meter } from './Meter.tsx';

const FIGURE = { textStyle: '3xl', fontWeight: 'bold' } as const;

export function Chance({ outcome, caption }: { outcome: OutcomeView; caption: string }): ReactNode {
  return (
    <Box>
      <Flex align="baseline" gap="2" mb="2">
        <Span {...FIGURE}>{formatPercent(outcome.probability)}</Span>{' '}
        <Span truncate textStyle="sm" color="fg.muted" fontVariantNumeric="normal">
          {caption}
        </Span>
      </Flex>
      <Meter probability={outcome.probability} colorPalette="brand" />
    </Box>
  );
}

export function HeadToHead({ yes, no }: { yes: OutcomeView; no: OutcomeView }): ReactNode {
  return (
    <Box>
      <Grid templateColumns="1fr auto 1fr" alignItems="center" mb="2">
        <Box>
          <Text textStyle="label">Yes</Text>
          <Text {...FIGURE}>{formatPercent(yes.probability)}</Text>
        </Box>
        <Badge variant="outline" mt="4" borderRadius="full" color="fg.muted">
          vs
        </Badge>
        <Box textAlign="end">
          <Text textStyle="label">No</Text>
          <Text {...FIGURE}>{formatPercent(no.probability)}</Text>
        </Box>
      </Grid>
      <Meter
        probability={yes.probability}
        colorPalette="yes"
        bg="no.solid"
        css={{ '& > *': { boxShadow: '3px 0 {colors.bg.panel}' } }}
      />
    </Box>
  );
}
