import { Input, SimpleGrid, Text } from '@chakra-ui/react';
import { useRef, useState, type ReactNode } from 'react';
import { useIsOffline } from '../../data/offline/connection.ts';
import { useStatementFile } from '../../data/statement.ts';
import { FormField } from '../../ui/FormField.tsx';
import { FormSheet } from '../../ui/FormSheet.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { NeedsConnection } from '../offline/index.ts';
import {
  daysOf,
  fileNameOf,
  PERIODS,
  problemsOf,
  rangeOf,
  type Days,
  type Period,
} from './exportRange.ts';

/** Safari asks before it saves, and reads the file only after the answer. */
const KEEP_FILE_MS = 60_000;

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

export function ExportSheet({ open, onClose }: { open: boolean; onClose: () => void }): ReactNode {
  const [period, setPeriod] = useState<Period>('All time');
  const [days, setDays] = useState(daysOf('All time'));
  const [problems, setProblems] = useState<Partial<Days>>({});
  const fields = useRef<HTMLDivElement>(null);
  const request = useStatementFile();
  const isOffline = useIsOffline();

  function choose(chosen: Period, typed = days): void {
    setPeriod(chosen);
    setDays(chosen === 'Custom' ? typed : daysOf(chosen));
    setProblems({});
  }

  function submit(): void {
    // A date that is half typed reads as empty, which would leave that end open.
    const inputs = [...(fields.current?.querySelectorAll('input') ?? [])];
    const unfinished = inputs.find(({ validity }) => validity.badInput);
    const found: Partial<Days> = unfinished
      ? { [unfinished.name]: 'Finish this date.' }
      : problemsOf(days);
    setProblems(found);
    if (found.from ?? found.to) return;
    request.mutate(rangeOf(days), {
      onSuccess(file) {
        save(file, fileNameOf(days));
        onClose();
      },
    });
  }

  const dayField = (end: keyof Days, label: string): ReactNode => (
    <FormField label={label} error={problems[end]} minW="0">
      <Input
        type="date"
        name={end}
        max="2999-12-31"
        value={days[end]}
        onChange={({ target }) => choose('Custom', { ...days, [end]: target.value })}
      />
    </FormField>
  );

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Export your record"
      subject="Every deposit, trade, payout and withdrawal, with cost and realized profit."
      onSubmit={submit}
      request={request}
      submitLabel="Download CSV"
      submitProps={{ disabled: isOffline, loadingText: 'Preparing...' }}
      lastWord={<NeedsConnection action="Exporting" />}
    >
      <Segmented label="Period" options={PERIODS} value={period} onChange={choose} size="sm" />
      <SimpleGrid ref={fields} columns={2} gap="3">
        {dayField('from', 'From')}
        {dayField('to', 'To')}
      </SimpleGrid>
      <Text textStyle="sm" color="fg.muted">
        Days are in your time zone, and both are included. The cash column adds up to your closing
        balance, counting cash in open orders.
      </Text>
    </FormSheet>
  );
}
