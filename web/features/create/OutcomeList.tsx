import { Box, Button, Flex, Grid, IconButton, Input, Span, Stack, Text } from '@chakra-ui/react';
import { Plus, X } from 'lucide-react';
import { useRef, type ClipboardEvent, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { MAX_OUTCOMES, MIN_OUTCOMES } from '#shared/limits';
import { AmountInput } from '../../ui/AmountInput.tsx';
import { Problem } from '../../ui/Problem.tsx';
import { toast } from '../../ui/toast.ts';
import { BLANK_OUTCOME, type OutcomeDraft } from './draft.ts';
import { asPercent } from './odds.ts';
import type { MarketForm } from './useMarketForm.ts';

const COLUMNS = { templateColumns: 'minmax(0, 1fr) 5.25rem auto', gap: '1.5' } as const;

/** One name a line. A spreadsheet's second column, after a tab, is the chance. */
function readPasted(text: string): OutcomeDraft[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.split('\t').map((cell) => cell.trim()))
    .map(([name = '', chance = '']) => ({ name, chance: chance.replace(/%$/, '') }))
    .filter(({ name }) => name);
}

export function OutcomeList({ form }: { form: MarketForm }): ReactNode {
  const { edit, wasTried } = form;
  const rows = form.draft.outcomes;
  const { odds } = form.reading;
  const list = useRef<HTMLDivElement>(null);

  const change = (row: number, fields: Partial<OutcomeDraft>): void =>
    edit({ outcomes: rows.map((each, index) => (index === row ? { ...each, ...fields } : each)) });

  function goTo(row: number): void {
    if (row === rows.length && row < MAX_OUTCOMES) {
      flushSync(() => edit({ outcomes: [...rows, BLANK_OUTCOME] }));
    }
    list.current?.querySelectorAll<HTMLInputElement>('[name="outcome"]')[row]?.focus();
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
      edit({ outcomes });
    }
  }

  const listProblem = wasTried || odds.outcomes.length >= MIN_OUTCOMES ? odds.problem : undefined;
  return (
    <Stack gap="3">
      <Stack ref={list} role="group" aria-label="Outcomes" gap="2">
        <Grid {...COLUMNS} aria-hidden textStyle="sm" fontWeight="medium">
          <Span>Outcome</Span>
          <Span>Chance</Span>
          <Box w={{ base: 'touch', md: '10' }} />
        </Grid>
        {rows.map(({ name, chance }, row) => {
          const read = odds.outcomes.find((outcome) => outcome.row === row);
          const nameProblem = wasTried || name ? read?.problems.name : undefined;
          const chanceProblem = read?.problems.chance;
          return (
            <Box key={row} spaceY="1">
              <Grid {...COLUMNS}>
                <Input
                  name="outcome"
                  aria-label={`Outcome ${row + 1}`}
                  aria-invalid={Boolean(nameProblem)}
                  placeholder={`Outcome ${row + 1}`}
                  autoComplete="off"
                  value={name}
                  onChange={({ target }) => change(row, { name: target.value })}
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
                  onChange={(typed) => change(row, { chance: typed })}
                />
                <IconButton
                  aria-label={`Remove outcome ${row + 1}`}
                  variant="ghost"
                  color="fg.muted"
                  disabled={rows.length <= MIN_OUTCOMES}
                  onClick={() => edit({ outcomes: rows.filter((_, index) => index !== row) })}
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
      <Flex align="center" justify="space-between" gap="3">
        <Button
          size="sm"
          variant="subtle"
          disabled={rows.length >= MAX_OUTCOMES}
          onClick={() => goTo(rows.length)}
        >
          <Plus /> Add outcome
        </Button>
        <Span textStyle="label">
          {odds.outcomes.length} of {MAX_OUTCOMES}
        </Span>
      </Flex>
      <Text textStyle="xs" color="fg.muted">
        Exactly one outcome should win, so add “Other” if the list may miss it. Blank chances share
        what is left. You can paste a list, one name on each line.
      </Text>
    </Stack>
  );
}
