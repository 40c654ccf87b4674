import { Box, chakra, Flex, Span, type BoxProps } from '@chakra-ui/react';
import { useId, type ReactNode } from 'react';
import { byProbability } from '#shared/markets/outcomes';
import { fromDecimal } from '#shared/money';
import type { MarketView, OutcomeView } from '#shared/views';
import { AmountInput } from '../../ui/forms/AmountInput.tsx';
import { formatPercent, formatPlainCents } from '../../ui/text/format.ts';
import type { ResultDraft, ResultProblems } from './resultDraft.ts';
import { nameOf, toneOf } from './verdict.ts';

const ROW = { display: 'flex', alignItems: 'center', gap: '3', px: '3' } as const;

/** Scrolls when there are many, so that what follows stays within reach. */
function Rows(props: BoxProps): ReactNode {
  return (
    <Box
      maxH="15.5rem"
      overflowY="auto"
      borderWidth="1px"
      borderRadius="control"
      textStyle="sm"
      css={{ '& > * + *': { borderTopWidth: '1px' } }}
      {...props}
    />
  );
}

function Name({ market, outcome }: { market: MarketView; outcome: OutcomeView }): ReactNode {
  return (
    <Span flex="1" py="2" fontWeight="medium" textStyle="proportional" overflowWrap="anywhere">
      {nameOf(market, outcome)}
    </Span>
  );
}

interface WinnerRowsProps {
  market: MarketView;
  winnerId: string | null;
  onChange: (outcomeId: string) => void;
  invalid: boolean;
}

export function WinnerRows({ market, winnerId, onChange, invalid }: WinnerRowsProps): ReactNode {
  const name = useId();
  return (
    <Rows
      role="radiogroup"
      aria-label="Winning outcome"
      aria-invalid={invalid}
      tabIndex={-1}
      borderColor={invalid ? 'border.error' : 'border'}
    >
      {byProbability(market.outcomes).map((outcome) => (
        <chakra.label
          key={outcome.id}
          {...ROW}
          minH="touch"
          cursor="pointer"
          colorPalette={toneOf(market, outcome)}
          css={
            outcome.id === winnerId
              ? { bg: 'colorPalette.subtle', color: 'colorPalette.fg' }
              : { _hover: { bg: 'bg.muted' } }
          }
        >
          <chakra.input
            type="radio"
            name={name}
            checked={outcome.id === winnerId}
            onChange={() => onChange(outcome.id)}
            flexShrink="0"
            boxSize="4"
            accentColor="colorPalette.solid"
          />
          <Name market={market} outcome={outcome} />{' '}
          <Span>{formatPercent(outcome.probability)}</Span>
        </chakra.label>
      ))}
    </Rows>
  );
}

interface SplitRowsProps {
  market: MarketView;
  cents: ResultDraft['cents'];
  onChange: (cents: ResultDraft['cents']) => void;
  problem: ResultProblems['split'];
}

export function SplitRows({ market, cents, onChange, problem }: SplitRowsProps): ReactNode {
  return (
    <Rows role="group" aria-label="What a share pays">
      {byProbability(market.outcomes).map((outcome) => (
        <chakra.label key={outcome.id} {...ROW} py="1.5" pe="1.5">
          <Name market={market} outcome={outcome} />
          <Box w="28" flexShrink="0">
            <AmountInput
              aria-label={`${nameOf(market, outcome)} pays, in cents`}
              aria-invalid={problem && (problem.outcomeId ?? outcome.id) === outcome.id}
              size="md"
              prefix=""
              suffix="¢"
              textAlign="end"
              value={cents[outcome.id] ?? ''}
              onChange={(typed) => onChange({ ...cents, [outcome.id]: typed })}
            />
          </Box>
        </chakra.label>
      ))}
    </Rows>
  );
}

/** What a share of each outcome pays. Those that pay nothing are left out. */
export function PayoutRows(props: { market: MarketView; payouts: string[] }): ReactNode {
  const { market, payouts } = props;
  return (
    <Rows role="group" aria-label="What a share pays" tabIndex={0}>
      {market.outcomes.map((outcome, index) => {
        const payout = fromDecimal(payouts[index] ?? '0');
        return (
          payout > 0n && (
            <Flex key={outcome.id} {...ROW}>
              <Name market={market} outcome={outcome} />
              <Span color="fg.muted">{formatPlainCents(payout)} a share</Span>
            </Flex>
          )
        );
      })}
    </Rows>
  );
}
