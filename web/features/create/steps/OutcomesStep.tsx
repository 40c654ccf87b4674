import { Box, Flex, Slider, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CENT } from '#shared/money';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { formatTickCents } from '../../../ui/text/format.ts';
import { areOddsValid, readChance } from '../odds.ts';
import type { DraftForm } from '../useDraftForm.ts';
import { OutcomeList } from './OutcomeList.tsx';
import { Step } from './Step.tsx';

const KINDS = [
  { value: 'yes-no', label: 'Yes or No' },
  { value: 'multiple', label: 'Multiple choice' },
] as const;

function YesChance({ form }: { form: DraftForm }): ReactNode {
  const { draft, setValue, parsed, isSubmitted } = form;
  const [yes, no] = parsed.odds.outcomes;
  if (!yes || !no) return null;
  return (
    <Stack gap="1">
      <FormField
        label="Chance of Yes"
        error={isSubmitted ? yes.problems.chance : readChance(draft.yesChance).error}
      >
        <Box w="28">
          <AmountInput
            size="md"
            prefix=""
            suffix="%"
            fontWeight="semibold"
            value={draft.yesChance}
            onChange={(yesChance) => setValue('yesChance', yesChance)}
          />
        </Box>
      </FormField>
      <Slider.Root
        aria-label={['Opening odds']}
        min={1}
        max={99}
        thumbSize={{ width: 20, height: 20 }}
        value={[Math.min(Math.max(Number(yes.probability / CENT), 1), 99)]}
        onValueChange={({ value }) => setValue('yesChance', String(value[0]))}
        colorPalette="yes"
        mt="2"
      >
        <Slider.Control>
          <Slider.Track bg="no.solid">
            <Slider.Range />
          </Slider.Track>
          <Slider.Thumb index={0} />
        </Slider.Control>
      </Slider.Root>
      <Flex justify="space-between" textStyle="sm" fontWeight="semibold">
        <Span color="yes.fg">Yes {formatTickCents(yes.probability)}</Span>
        <Span color="no.fg">No {formatTickCents(no.probability)}</Span>
      </Flex>
    </Stack>
  );
}

export function OutcomesStep({ form }: { form: DraftForm }): ReactNode {
  const { draft, setValue, parsed } = form;
  return (
    <Step
      number={2}
      title="Set the opening odds"
      hint="Give your honest estimate: traders profit from wrong odds at your cost."
      isDone={areOddsValid(parsed.odds) && !parsed.problems.title}
    >
      <Segmented
        label="Kind of market"
        options={KINDS}
        value={draft.kind}
        onChange={(kind) => setValue('kind', kind)}
      />
      {draft.kind === 'yes-no' ? <YesChance form={form} /> : <OutcomeList form={form} />}
    </Step>
  );
}
