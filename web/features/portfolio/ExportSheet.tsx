import { Input, SimpleGrid, Text } from '@chakra-ui/react';
import { useId, type ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { useIsOffline } from '../../data/api/connection.ts';
import { useStatementLink } from '../../data/queries/statement.ts';
import { NeedsConnection } from '../../ui/feedback/NeedsConnection.tsx';
import { FormField } from '../../ui/forms/FormField.tsx';
import { VALIDATE_ON_SUBMIT } from '../../ui/forms/registerField.ts';
import { Segmented } from '../../ui/forms/Segmented.tsx';
import { FormSheet } from '../../ui/overlays/FormSheet.tsx';
import {
  daysOf,
  fileNameOf,
  PERIODS,
  problemsOf,
  rangeOf,
  type Days,
  type Period,
} from './exportRange.ts';

/** A plain link, since the browsers inside other apps refuse a file that a page has made. */
function download(href: string): void {
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}

export function ExportSheet({ open, onClose }: { open: boolean; onClose: () => void }): ReactNode {
  const form = useForm<Days & { period: Period }>({
    defaultValues: { period: 'All time', ...daysOf('All time') },
    ...VALIDATE_ON_SUBMIT,
  });
  const period = useWatch({ control: form.control, name: 'period' });
  const fieldsId = useId();
  const request = useStatementLink();
  const isOffline = useIsOffline();

  function choose(period: Period): void {
    form.clearErrors();
    if (period === 'Custom') form.setValue('period', period);
    else form.reset({ period, ...daysOf(period) });
  }

  function validate(end: keyof Days, days: Days): string | undefined {
    // A date that is half typed reads as empty, which would leave that end open.
    const input = document
      .getElementById(fieldsId)
      ?.querySelector<HTMLInputElement>(`[name="${end}"]`);
    return input?.validity.badInput ? 'Finish this date.' : problemsOf(days)[end];
  }

  const submit = form.handleSubmit((days) => {
    request.mutate(
      { ...rangeOf(days), filename: fileNameOf(days) },
      {
        onSuccess(href) {
          download(href);
          onClose();
        },
      },
    );
  });

  const dayField = (end: keyof Days, label: string): ReactNode => (
    <FormField label={label} error={form.formState.errors[end]?.message} minW="0">
      <Input
        type="date"
        max="2999-12-31"
        {...form.register(end, {
          validate: (_, days) => validate(end, days),
          onChange: () => choose('Custom'),
        })}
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
      beforeSubmit={<NeedsConnection action="Exporting" />}
    >
      <Segmented label="Period" options={PERIODS} value={period} onChange={choose} size="sm" />
      <SimpleGrid id={fieldsId} columns={2} gap="3">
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
