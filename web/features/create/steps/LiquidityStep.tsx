import { Flex, Span, Stack } from '@chakra-ui/react';
import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ONE } from '#shared/money';
import { useSite } from '../../../data/queries/site.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import {
  formatBalance,
  formatDollars,
  formatPercent,
  formatShortDollars,
} from '../../../ui/text/format.ts';
import { areOddsValid, priceAfterBet } from '../odds.ts';
import type { ParsedMarket } from '../readDraft.ts';
import type { DraftForm } from '../useDraftForm.ts';
import { Presets } from './Presets.tsx';
import { Step } from './Step.tsx';

const PRESETS = { $25: '25', $100: '100', $500: '500', '$1,000': '1000' };
const SAMPLE_BET = 10n * ONE;

function describeDepth({ odds, liquidity }: ParsedMarket): string | undefined {
  const [first] = odds.outcomes;
  if (!first || !liquidity || !areOddsValid(odds)) return undefined;
  const prices = odds.outcomes.map(({ probability }) => probability);
  const after = priceAfterBet(prices, liquidity, SAMPLE_BET);
  const move = `from ${formatPercent(first.probability)} to ${formatPercent(after)}`;
  return `A first bet of ${formatShortDollars(SAMPLE_BET)} on ${first.name} would move it ${move}.`;
}

export function LiquidityStep({ form }: { form: DraftForm }): ReactNode {
  const { draft, setValue, parsed, cash, shortfall } = form;
  const setLiquidity = (liquidity: string): void => setValue('liquidity', liquidity);
  const feeRate = useSite().data?.feeRate;
  const stake = parsed.liquidity ? formatDollars(parsed.liquidity) : 'you put in';
  return (
    <Step
      number={4}
      title="Fund the pool"
      hint="Your cash takes the other side of the first bets. More of it means steadier prices."
      isDone={parsed.market !== undefined && shortfall === 0n}
    >
      <Stack gap="2" position="relative">
        <FormField
          label="Liquidity"
          error={form.problems.liquidity}
          helper={<Span overflowWrap="anywhere">{describeDepth(parsed)}</Span>}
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
        The pool loses when traders are right and gains when they are wrong.
        {feeRate === '0' && ' It earns no fees.'}
        {feeRate && feeRate !== '0' && ' It earns half of the fees on its trades.'} You cannot take
        it out early. What is left returns to your cash when the market resolves.
      </Notice>
    </Step>
  );
}
