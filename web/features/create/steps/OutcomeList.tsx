import { Box, Button, Flex, Grid, IconButton, Input, Span, Stack, Text } from '@chakra-ui/react';
import { Plus, X } from 'lucide-react';
import type { ClipboardEvent, KeyboardEvent, ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';
import { MAX_OUTCOMES, MIN_OUTCOMES } from '#shared/limits';
import { Problem } from '../../../ui/feedback/Problem.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { BLANK_OUTCOME, type OutcomeDraft } from '../draft.ts';
import { asPercent, isOther, OTHER } from '../odds.ts';
import type { DraftForm } from '../useDraftForm.ts';

const COLUMNS = { templateColumns: 'minmax(0, 1fr) 5.25rem auto', gap: '1.5' } as const;

/** One name a line. A spreadsheet's second column, after a tab, is the chance. */
function readPasted(text: string): OutcomeDraft[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.split('\t').map((cell) => cell.trim()))
    .map(([name = '', chance = '']) => ({ name, chance: chance.replace(/%$/, '') }))
    .filter(({ name }) => name);
}

export function OutcomeList({ form }: { form: DraftForm }): ReactNode {
  const { control, register, setValue, setFocus, isSubmitted } = form;
  const { fields, append, remove, replace } = useFieldArray({ control, name: 'outcomes' });
  const rows = form.draft.outcomes;
  const { odds } = form.parsed;

  function goTo(row: number): void {
    if (row < rows.length) setFocus(`outcomes.${row}.name`);
    else if (row < MAX_OUTCOMES) append(BLANK_OUTCOME);
  }

  function advance(row: number, event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) goTo(row + 1);
  }

  function paste(row: number, event: ClipboardEvent): void {
    const pasted = readPasted(event.clipboardData.getData('text'));
    if (pasted.length < 2) return;
    event.preventDefault();
    const filled = (part: OutcomeDraft[]): OutcomeDraft[] =>
      part.filter(({ name, chance }) => name || chance);
    const outcomes = [...filled(rows.slice(0, row + 1)), ...pasted, ...filled(rows.slice(row + 1))];
    if (outcomes.length > MAX_OUTCOMES) {
      const description = `That would make ${outcomes.length}. A market has at most ${MAX_OUTCOMES}.`;
      toast.error({ title: 'Too many outcomes', description });
    } else {
      replace(outcomes);
    }
  }

  function addOther(): void {
    const blank = rows.findLastIndex(({ name, chance }) => !name && !chance);
    if (blank < 0) append({ ...BLANK_OUTCOME, name: OTHER }, { shouldFocus: false });
    else setValue(`outcomes.${blank}.name`, OTHER);
  }

  const listProblem =
    isSubmitted || odds.outcomes.length >= MIN_OUTCOMES ? odds.problem : undefined;
  return (
    <Stack gap="3">
      <Stack role="group" aria-label="Outcomes" gap="2">
        <Grid {...COLUMNS} aria-hidden textStyle="sm" fontWeight="medium">
          <Span>Outcome</Span>
          <Span>Chance</Span>
          <Box w={{ base: 'touch', md: '10' }} />
        </Grid>
        {fields.map(({ id }, row) => {
          const { name, chance } = rows[row] ?? BLANK_OUTCOME;
          const read = odds.outcomes.find((outcome) => outcome.row === row);
          const nameProblem = isSubmitted || name ? read?.problems.name : undefined;
          const chanceProblem = read?.problems.chance;
          return (
            <Box key={id} spaceY="1">
              <Grid {...COLUMNS}>
                <Input
                  aria-label={`Outcome ${row + 1}`}
                  aria-invalid={Boolean(nameProblem)}
                  placeholder={`Outcome ${row + 1}`}
                  autoComplete="off"
                  {...register(`outcomes.${row}.name`)}
                  onKeyDown={(event) => advance(row, event)}
                  onPaste={(event) => paste(row, event)}
                />
                <AmountInput
                  aria-label={`Chance of outcome ${row + 1}, in percent`}
                  aria-invalid={Boolean(chanceProblem)}
                  size="md"
                  prefix=""
                  suffix="%"
                  placeholder={read ? asPercent(read.probability) : ''}
                  value={chance}
                  onChange={(typed) => setValue(`outcomes.${row}.chance`, typed)}
                />
                <IconButton
                  aria-label={`Remove outcome ${row + 1}`}
                  variant="ghost"
                  color="fg.muted"
                  disabled={rows.length <= MIN_OUTCOMES}
                  onClick={() => remove(row)}
                >
                  <X />
                </IconButton>
              </Grid>
              <Problem>{nameProblem ?? chanceProblem}</Problem>
            </Box>
          );
        })}
      </Stack>
      <Problem takesFocus>{listProblem}</Problem>
      <Flex align="center" wrap="wrap" gap="2">
        <Button
          size="sm"
          variant="subtle"
          disabled={rows.length >= MAX_OUTCOMES}
          onClick={() => goTo(rows.length)}
        >
          <Plus /> Add outcome
        </Button>
        {!rows.some(isOther) && (
          <Button
            size="sm"
            variant="subtle"
            disabled={odds.outcomes.length >= MAX_OUTCOMES}
            onClick={addOther}
          >
            <Plus /> Add “{OTHER}”
          </Button>
        )}
        <Span textStyle="label" ms="auto">
          {odds.outcomes.length} of {MAX_OUTCOMES}
        </Span>
      </Flex>
      <Text textStyle="xs" color="fg.muted">
        Exactly one outcome should win, so add “Other” if the list may miss it. Beside two or more
        named outcomes, a late one can be split from it. Blank chances share what is left. You can
        paste a list, one name on each line.
      </Text>
    </Stack>
  );
}
