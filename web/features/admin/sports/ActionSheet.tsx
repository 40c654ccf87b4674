import { Input } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Controller, useForm } from 'react-hook-form';
import { ApiError } from '#shared/client/http';
import { MAX_LENGTH } from '#shared/limits';
import { fromDecimal, toDecimal } from '#shared/money';
import { useHouseAction } from '../../../data/queries/house.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { readAmount, writeAmount } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';

interface AmountField<Name> {
  name: Name;
  label: string;
  helper: string;
  initial: string;
}

interface ActionSheetProps<Name extends string> {
  title: string;
  subject: string;
  amounts: AmountField<Name>[];
  submitLabel: string;
  doneTitle: string;
  send: (typed: Record<Name | 'reason', string>) => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

function amountProblem(typed: string, label: string): string | undefined {
  const { value, error } = readAmount(typed, label);
  return value === undefined ? (error ?? 'Enter an amount') : undefined;
}

/** Asks for some amounts and a reason. The server judges their size, and names a wrong field. */
export function ActionSheet<Name extends string>(props: ActionSheetProps<Name>): ReactNode {
  const { title, subject, amounts, submitLabel, doneTitle, send, onClose, children } = props;
  const { mutate, reset, isPending, error } = useHouseAction();
  const initial = Object.fromEntries(
    amounts.map((amount) => [
      amount.name,
      amount.initial && writeAmount(fromDecimal(amount.initial)),
    ]),
  );
  const { control, register, handleSubmit, setError, formState } = useForm<Record<string, string>>({
    defaultValues: { ...initial, reason: '' },
  });

  function markFields(failure: Error): void {
    for (const { name, label } of [...amounts, { name: 'reason', label: 'A reason' }]) {
      const message = failure instanceof ApiError && failure.fields[name]?.replace(name, label);
      if (!message) continue;
      setError(name, { message });
      reset();
    }
  }

  const submit = handleSubmit((typed) => {
    const decimals = amounts.map(({ name }): [string, string] => [
      name,
      toDecimal(readAmount(typed[name] ?? '').value ?? 0n),
    ]);
    const values: Record<string, string> = { ...typed, ...Object.fromEntries(decimals) };
    mutate(() => send(values), {
      onSuccess() {
        toast.success({ title: doneTitle });
        onClose();
      },
      onError: markFields,
    });
  });

  const request = { isPending, error };
  return (
    <FormSheet open {...{ title, subject, submitLabel, request, onClose }} onSubmit={submit}>
      {amounts.map(({ name, label, helper }) => (
        <FormField key={name} label={label} helper={helper} error={formState.errors[name]?.message}>
          <Controller<Record<string, string>>
            control={control}
            name={name}
            rules={{ validate: (typed) => amountProblem(typed, label) }}
            render={({ field }) => <AmountInput size="md" {...field} />}
          />
        </FormField>
      ))}
      <FormField
        label="Reason"
        helper="Kept in the operators' log."
        error={formState.errors.reason?.message}
      >
        <Input maxLength={MAX_LENGTH.reason} {...register('reason')} />
      </FormField>
      {children}
    </FormSheet>
  );
}
