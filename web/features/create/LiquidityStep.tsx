import { Flex, Span, Stack } from '@chakra-ui/react';
import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ONE } from '#shared/money';
import { AmountInput } from '../../ui/AmountInput.tsx';
import {
  formatBalance,
  formatDollars,
  formatPercent,
  formatShortDollars,
} from '../../ui/format.ts';
import { FormField } from '../../ui/FormField.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { isSound, priceAfterBet } from './odds.ts';
import { Presets } from './Presets.tsx';
import type { Reading } from './readDraft.ts';
import { Step } from './Step.tsx';
import type { MarketForm } from './useMarketForm.ts';

const PRESETS = { $25: '25', $100: '100', $500: '500', '$1,000': '1000' };
const SAMPLE_BET = 10n * ONE;

function describeDepth({ odds, liquidity }: Reading): string | undefined {
  const [first] = odds.outcomes;
  if (!first || !liquidity || !isSound(odds)) return undefined;
  const prices = odds.outcomes.map(({ probability }) => probability);
  const after = priceAfterBet(prices, liquidity, SAMPLE_BET);
  const move = `from ${formatPercent(first.probability)} to ${formatPercent(after)}`;
  return `A first bet of ${formatShortDollars(SAMPLE_BET)} on ${first.name} would move it ${move}.`;
}

export function LiquidityStep({ form }: { form: MarketForm }): ReactNode {
  const { draft, setValue, reading, cash, shortfall } = form;
  const setLiquidity = (liquidity: string): void => setValue('liquidity', liquidity);
  const stake = reading.liquidity ? formatDollars(reading.liquidity) : 'you put in';
  return (
    <Step
      number={4}
      title="Fund the pool"
      hint="Your cash takes the other side of the first bets. More of it means steadier prices."
      isDone={reading.market !== undefined && shortfall === 0n}
    >
      <Stack gap="2" position="relative">
        <FormField
          label="Liquidity"
          error={form.problems.liquidity}
          helper={<Span overflowWrap="anywhere">{describeDepth(reading)}</Span>}
        >
          <AmountInput value={draft.liquidity} onChange={setLiquidity} />
        </FormField>
        {cash !== undefined && (
          <Flex position="absolute" top="0.5" insetEnd="0" textStyle="label">
            Cash: {formatBalance(cash)}
          </Flex>
        )}
        <Presets
          label="Amounts"
          options={PRESETS}
          value={draft.liquidity}
          onChange={setLiquidity}
        />
      </Stack>
      <Notice
        status="warning"
        role="note"
        icon={ShieldAlert}
        title={`The most you can lose is all ${stake}`}
      >
        The pool loses when traders are right and gains when they are wrong, and it earns no fees.
        You cannot take it out early. What is left returns to your cash when the market resolves.
      </Notice>
    </Step>
  );
}
