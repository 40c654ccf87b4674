// The three steps of How it works, with one example that runs through them.
import { Badge, Flex, Grid, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { venueName } from '../../../venue/look.ts';

interface Step {
  title: string;
  text: string;
  example: ReactNode;
}

function Line({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Flex align="baseline" justify="space-between" gap="3">
      <Span color="fg.muted">{label}</Span>
      <Span fontWeight="semibold">{children}</Span>
    </Flex>
  );
}

const SIDE = { size: 'lg', justifyContent: 'center', h: '10' } as const;

export const STEPS: readonly [Step, ...Step[]] = [
  {
    title: 'Pick a market',
    text: 'Find a question that you have a view on. The price of Yes is the chance that traders give it.',
    example: (
      <>
        <Text fontWeight="semibold">Will it rain on Saturday?</Text>
        <Grid templateColumns="1fr 1fr" gap="2" mt="1">
          <Badge {...SIDE} colorPalette="yes">
            Yes 40¢
          </Badge>
          <Badge {...SIDE} colorPalette="no">
            No 60¢
          </Badge>
        </Grid>
      </>
    ),
  },
  {
    title: 'Place a bet',
    text: `Buy Yes or No with USDC from Phantom or another wallet, or with your cash at ${venueName()}. You see the whole cost first.`,
    example: (
      <>
        <Line label="You bet on Yes">$10.00</Line>
        <Line label="Average price">40¢</Line>
        <Line label="Shares">25</Line>
      </>
    ),
  },
  {
    title: 'Profit',
    text: 'Each share pays $1 if you are right, and nothing if you are wrong. Or sell any time before the market ends.',
    example: (
      <>
        <Line label="It rains: 25 shares pay">$25.00</Line>
        <Line label="You paid">$10.00</Line>
        <Line label="You gain">
          <Span color="yes.fg">+$15.00</Span>
        </Line>
      </>
    ),
  },
];
