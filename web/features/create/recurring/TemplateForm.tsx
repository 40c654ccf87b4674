import { Button, Flex, Grid, Heading, Input, Stack } from '@chakra-ui/react';
import { useRef, useState, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import * as recurrence from '#shared/markets/recurrence';
import { api } from '../../../data/api/client.ts';
import { newRequestId } from '../../../data/api/requestId.ts';
import type { NewMarket } from '../../../data/queries/creation.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Problem } from '../../../ui/feedback/Problem.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { ownTimeZone, TimeZoneSelect } from '../../../ui/forms/TimeZoneSelect.tsx';
import { useFocusOnError } from '../../../ui/forms/useFocusOnError.ts';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { formatDateTime, formatDollars } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ActionButton, type Action } from '../../community/index.ts';
import { blankDraft } from '../draft.ts';
import { dateInDays } from '../endDate.ts';
import { oneLine } from '../readDraft.ts';
import { LiquidityStep } from '../steps/LiquidityStep.tsx';
import { OutcomesStep } from '../steps/OutcomesStep.tsx';
import { QuestionStep } from '../steps/QuestionStep.tsx';
import { RulesStep } from '../steps/RulesStep.tsx';
import { useDraftForm } from '../useDraftForm.ts';
import { describeSchedule, PERIODS } from './describe.ts';

type Schedule = recurrence.Schedule;

const FREQUENCIES = [
  { value: 'daily', label: 'Daily' },
  { value: 'weekly', label: 'Weekly' },
  { value: 'monthly', label: 'Monthly' },
] as const;

function startAction(market: NewMarket, schedule: Schedule, onDone: () => void): Action {
  const { endDate, ...terms } = market;
  const cost = formatDollars(String(market.liquidity));
  return {
    label: 'Start repeating',
    title: 'Start this recurring market',
    subject: market.title,
    effect: `It takes ${cost} from your cash each ${PERIODS[schedule.frequency]} without asking, until it is paused or deleted. You can lose all of it.`,
    submitLabel: 'Start repeating',
    done: 'Recurring market started',
    suggestions: ['A regular question'],
    async send(reason) {
      const input = { ...terms, ...schedule, id: newRequestId(), reason };
      await api.call('POST /api/operator/recurring', input);
      onDone();
    },
  };
}

function FirstMarkets(props: { title: string; schedule: Schedule; now: number }): ReactNode {
  const { title, schedule, now } = props;
  return (
    <Rows aria-label="The first markets" mb="0">
      {[0, 1, 2].map((occurrence) => {
        const start = recurrence.startOf(schedule, occurrence);
        const end = formatDateTime(recurrence.endOf(schedule, occurrence));
        return (
          <Row
            key={occurrence}
            name={recurrence.fillDates(title, schedule, occurrence)}
            detail={`Opens ${start <= now ? 'now' : formatDateTime(start)} · Ends ${end}`}
          />
        );
      })}
    </Rows>
  );
}

export function TemplateForm({ onDone }: { onDone: () => void }): ReactNode {
  const [defaultValues] = useState(() => ({ ...blankDraft(), date: dateInDays(1) }));
  const fields = useForm({ defaultValues, shouldFocusError: false });
  // The end is judged below, in the template's zone and not the browser's.
  const form = useDraftForm(fields, -Infinity);
  const [frequency, setFrequency] = useState<Schedule['frequency']>('weekly');
  const [timeZone, setTimeZone] = useState(ownTimeZone);
  const steps = useRef<HTMLDivElement>(null);
  const focusOnError = useFocusOnError(steps);
  const now = useNow();

  const { draft, parsed } = form;
  const schedule = parsed.end && { frequency, firstEnd: `${draft.date}T${draft.time}`, timeZone };
  const isInTime = schedule && recurrence.endOf(schedule, 0) - now >= recurrence.LEAST_TIME_OPEN;
  const unknown = recurrence.unknownPlaceholderIn(
    [draft.title, draft.description, draft.rules].join('\n'),
  );
  return (
    <Stack ref={steps} gap="4" maxW="3xl" fontVariantNumeric="normal">
      <Flex align="center" justify="space-between">
        <Heading size="xl">New recurring market</Heading>
        <Button size="sm" variant="ghost" onClick={onDone}>
          Cancel
        </Button>
      </Flex>
      <Notice status="info" role="note">
        In the question and rules, {'{date}, {weekday}, {month}, {year} and {time}'} become those of
        each market&apos;s end, and {'{start}'} the day on which it opens.
      </Notice>
      <QuestionStep form={form} />
      <OutcomesStep form={form} />
      <RulesStep form={form}>
        <Segmented
          label="Repeats"
          options={FREQUENCIES}
          value={frequency}
          onChange={setFrequency}
        />
        <Grid
          templateColumns={{ base: 'repeat(2, minmax(0, 1fr))', md: 'repeat(3, minmax(0, 1fr))' }}
          gap="2"
        >
          <FormField label="The first ends on">
            <Input
              type="date"
              max={dateInDays(365)}
              aria-invalid={!isInTime}
              {...form.register('date')}
            />
          </FormField>
          <FormField label="Time">
            <Input type="time" {...form.register('time')} />
          </FormField>
          <FormField label="Time zone" gridColumn={{ base: 'span 2', md: 'auto' }}>
            <TimeZoneSelect value={timeZone} onChange={setTimeZone} />
          </FormField>
        </Grid>
        {isInTime ? (
          <Prose fontSize="xs">A market ends {describeSchedule(schedule)}.</Prose>
        ) : (
          <Problem>Choose a time that is at least an hour away.</Problem>
        )}
      </RulesStep>
      <LiquidityStep form={form} />
      <Panel as="section" aria-label="Review" title="The first three">
        {isInTime && (
          <FirstMarkets title={oneLine(draft.title) || 'Your question'} {...{ schedule, now }} />
        )}
        <Stack gap="3" mt="1">
          {unknown && (
            <Problem>{`${unknown} is not one of ${recurrence.PLACEHOLDERS.join(', ')}.`}</Problem>
          )}
          {form.shortfall > 0n && (
            <Notice status="warning">No market opens until you have the cash for it.</Notice>
          )}
          {parsed.market && isInTime && !unknown ? (
            <ActionButton
              action={startAction(parsed.market, schedule, onDone)}
              size="lg"
              variant="solid"
            />
          ) : (
            <Button
              size="lg"
              onClick={() =>
                void fields
                  .handleSubmit(() => undefined)()
                  .then(focusOnError)
              }
            >
              Start repeating
            </Button>
          )}
        </Stack>
      </Panel>
    </Stack>
  );
}
