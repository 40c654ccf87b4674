import { Grid, Input, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Problem } from '../../../ui/feedback/Problem.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { dateInDays, describeEndDate } from '../endDate.ts';
import { IF_EMPTY, RULES_LIMIT } from '../readDraft.ts';
import type { DraftForm } from '../useDraftForm.ts';
import { Presets } from './Presets.tsx';
import { Step } from './Step.tsx';

function EndDate({ form }: { form: DraftForm }): ReactNode {
  const { draft, register, setValue, parsed } = form;
  const problem = (parsed.end ? parsed : form).problems.endDate;
  const presets = {
    '1 day': dateInDays(1),
    '7 days': dateInDays(7),
    '30 days': dateInDays(30),
    '1 year': dateInDays(365),
  };
  return (
    <Stack gap="2">
      <Grid templateColumns="minmax(0, 6fr) minmax(0, 5fr)" gap="2">
        <FormField label="End date">
          <Input
            type="date"
            min={dateInDays(0)}
            max="9999-12-30"
            aria-invalid={Boolean(problem)}
            {...register('date')}
          />
        </FormField>
        <FormField label="Time">
          <Input type="time" {...register('time')} />
        </FormField>
      </Grid>
      <Presets
        label="Ends in"
        options={presets}
        value={draft.date}
        onChange={(date) => setValue('date', date)}
      />
      <Problem>{problem}</Problem>
      {parsed.end && !problem && (
        <Text textStyle="xs" color="fg.muted">
          {describeEndDate(parsed.end)}
        </Text>
      )}
    </Stack>
  );
}

/** Its children take the place of the end date. */
export function RulesStep({
  form,
  children,
}: {
  form: DraftForm;
  children?: ReactNode;
}): ReactNode {
  const { control, draft, register, problems } = form;
  const { rules, source, endDate } = form.parsed.problems;
  return (
    <Step
      number={3}
      title="Write the rules"
      hint="They are fixed once someone else takes part. After that you can only clarify."
      isDone={!rules && !source && !endDate}
    >
      <TextField
        label="Rules"
        placeholder={
          draft.kind === 'yes-no'
            ? 'Resolves Yes if ... Otherwise it resolves No.'
            : 'Resolves to the outcome that ...'
        }
        helper="Cover the awkward cases too: a delay, a tie, a figure that is revised later."
        limit={RULES_LIMIT}
        control={control}
        name="rules"
        required={IF_EMPTY.rules}
        minH="28"
      />
      <FormField
        label="Source"
        helper="A link or a name: where anyone can check the result."
        error={problems.source}
      >
        <Input
          autoComplete="off"
          autoCapitalize="off"
          placeholder="https://"
          {...register('source')}
        />
      </FormField>
      {children ?? <EndDate form={form} />}
    </Step>
  );
}
