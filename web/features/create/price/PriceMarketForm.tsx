import { Grid, Heading, Input, Stack, Text } from '@chakra-ui/react';
import { ShieldAlert } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { COIN_NAMES, formatCoinPrice, type Coin } from '#shared/markets/coins';
import { wordingOf } from '#shared/markets/price-markets';
import type { PriceBoardView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { priceBoardQuery } from '../../../data/queries/prices.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { useFocusOnError } from '../../../ui/forms/useFocusOnError.ts';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { formatBalance, formatTimeAgo } from '../../../ui/text/format.ts';
import { UserText } from '../../../ui/text/UserText.tsx';
import { Columns } from '../Columns.tsx';
import { dateInDays, describeEndDate } from '../endDate.ts';
import { Review } from '../Review.tsx';
import { Step } from '../steps/Step.tsx';
import { usePriceForm, type PriceForm } from './usePriceForm.ts';

interface PartProps {
  form: PriceForm;
  board: PriceBoardView | undefined;
}

function TermsStep({ form, board, coins }: PartProps & { coins: Coin[] }): ReactNode {
  const { draft, edit, parsed, problems } = form;
  const now = useNow();
  const latest = board?.coins.find(({ coin }) => coin === draft.coin)?.latest;
  const kind = board?.simulated ? 'simulated price' : 'price';
  return (
    <Step
      number={1}
      title="Choose the price and the time"
      hint="The question and the rules are written from these, and never change."
      isDone={!parsed.problems.threshold && !parsed.problems.end}
    >
      <Grid templateColumns={{ sm: '1fr 1fr' }} gap="4">
        <FormField label="Coin">
          <Select
            options={coins.map((coin) => ({ value: coin, label: `${COIN_NAMES[coin]} (${coin})` }))}
            value={draft.coin}
            onChange={(value) => edit({ coin: coins.find((coin) => coin === value) ?? draft.coin })}
          />
        </FormField>
        <FormField
          label="Above"
          error={problems.threshold}
          helper={
            latest
              ? `Its ${kind} was ${formatCoinPrice(latest.price)} ${formatTimeAgo(latest.at, now)}.`
              : 'In dollars.'
          }
        >
          <AmountInput
            size="md"
            value={draft.threshold}
            onChange={(threshold) => edit({ threshold })}
          />
        </FormField>
      </Grid>
      <Stack gap="2">
        <Grid templateColumns="1fr 1fr" gap="4">
          <FormField label="Date" error={problems.end} minW="0">
            <Input
              type="date"
              min={dateInDays(0)}
              max={dateInDays(365)}
              value={draft.date}
              onChange={({ target }) => edit({ date: target.value })}
            />
          </FormField>
          <FormField label="Time" minW="0">
            <Input
              type="time"
              value={draft.time}
              onChange={({ target }) => edit({ time: target.value })}
            />
          </FormField>
        </Grid>
        {parsed.end && !parsed.problems.end && (
          <Text textStyle="xs" color="fg.muted">
            {describeEndDate(parsed.end)}
          </Text>
        )}
      </Stack>
    </Step>
  );
}

function PoolStep({ form }: Pick<PartProps, 'form'>): ReactNode {
  const { draft, edit, parsed, problems, cash } = form;
  return (
    <Step
      number={2}
      title="Fund the pool"
      hint="Your cash takes the other side of the first bets."
      isDone={parsed.market !== undefined && form.shortfall === 0n}
    >
      <Grid templateColumns={{ sm: '1fr 1fr' }} gap="4">
        <FormField
          label="Chance of Yes"
          error={problems.chance}
          helper="Traders profit from a wrong one at your cost."
        >
          <AmountInput
            size="md"
            prefix=""
            suffix="%"
            value={draft.chance}
            onChange={(chance) => edit({ chance })}
          />
        </FormField>
        <FormField
          label="Liquidity"
          error={problems.liquidity}
          helper={cash !== undefined && `Cash: ${formatBalance(cash)}`}
        >
          <AmountInput
            size="md"
            value={draft.liquidity}
            onChange={(liquidity) => edit({ liquidity })}
          />
        </FormField>
      </Grid>
      <Notice status="warning" role="note" icon={ShieldAlert} title="Expect to lose most of it">
        Your pool trades until the end, with traders who can watch the price. What is left returns
        to your cash when the market resolves.
      </Notice>
    </Step>
  );
}

function Wording({ form: { draft, parsed }, board }: PartProps): ReactNode {
  const { threshold, end } = parsed;
  const wording =
    threshold &&
    end &&
    board &&
    wordingOf({
      kind: 'above',
      coin: draft.coin,
      threshold,
      endsAt: end.getTime(),
      simulated: board.simulated,
    });
  return (
    <Panel as="section" aria-label="Question and rules">
      {wording ? (
        <Stack gap="2">
          <Heading size="md">{wording.title}</Heading>
          <UserText fontSize="xs" color="fg.muted">
            {wording.rules}
          </UserText>
        </Stack>
      ) : (
        <Text textStyle="sm" color="fg.muted">
          The question and its rules show here once you have chosen a price.
        </Text>
      )}
    </Panel>
  );
}

/** A market on whether a coin will be above a price, which the price feed settles. */
export function PriceMarketForm({ coins }: { coins: [Coin, ...Coin[]] }): ReactNode {
  const form = usePriceForm(coins[0]);
  const board = useData(priceBoardQuery).data;
  const steps = useRef<HTMLDivElement>(null);
  const focusOnError = useFocusOnError(steps);

  function submit(): void {
    form.submit();
    focusOnError();
  }

  return (
    <Columns>
      <Stack ref={steps} gap="4">
        <TermsStep form={form} board={board} coins={coins} />
        <PoolStep form={form} />
      </Stack>
      <Stack gap="4">
        <Wording form={form} board={board} />
        <Review
          form={form}
          onSubmit={submit}
          note="The price feed proposes the result, and holders can dispute it. You have no say in it."
        />
      </Stack>
    </Columns>
  );
}
