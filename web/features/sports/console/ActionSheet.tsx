import { Input } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { ApiError } from '#shared/client';
import { MAX_LENGTH } from '#shared/limits';
import type { SportsConsoleView } from '#shared/views';
import { useSportsAction } from '../../../data/sports.ts';
import { AmountInput } from '../../../ui/AmountInput.tsx';
import { FormField } from '../../../ui/FormField.tsx';
import { FormSheet } from '../../../ui/FormSheet.tsx';
import { toast } from '../../../ui/toast.ts';

interface AmountField<Name> {
  name: Name;
  label: string;
  helper: string;
  initial: string;
}

interface ActionSheetProps<Name extends string> {
  title: string;
  amounts: AmountField<Name>[];
  submitLabel: string;
  doneTitle: string;
  send: (typed: Record<Name | 'reason', string>) => Promise<SportsConsoleView>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks for some amounts and a reason. The server judges them, and names the field that is wrong. */
export function ActionSheet<Name extends string>(props: ActionSheetProps<Name>): ReactNode {
  const { title, amounts, submitLabel, doneTitle, send, onClose, children } = props;
  const { mutate, reset, isPending, error } = useSportsAction();
  const [typed, setTyped] = useState(() => {
    const initial = Object.fromEntries(amounts.map(({ name, initial }) => [name, initial]));
    return { ...initial, reason: '' } as Record<Name | 'reason', string>;
  });
  const fields = error instanceof ApiError ? error.fields : {};
  const problemOf = (name: string, label: string): string | undefined =>
    fields[name]?.replace(name, label);

  function change(name: Name | 'reason', text: string): void {
    if (error) reset();
    setTyped({ ...typed, [name]: text });
  }

  function submit(): void {
    mutate(() => send(typed), {
      onSuccess() {
        toast.success({ title: doneTitle });
        onClose();
      },
    });
  }

  const request = { isPending, error: Object.keys(fields).length > 0 ? null : error };
  return (
    <FormSheet
      open
      {...{ title, submitLabel, request, onClose }}
      subject="The house funds the pool of each game."
      onSubmit={submit}
    >
      {amounts.map(({ name, label, helper }) => (
        <FormField key={name} label={label} helper={helper} error={problemOf(name, label)}>
          <AmountInput size="md" value={typed[name]} onChange={(text) => change(name, text)} />
        </FormField>
      ))}
      <FormField
        label="Reason"
        helper="Kept in the operators' log."
        error={problemOf('reason', 'A reason')}
      >
        <Input
          value={typed.reason}
          maxLength={MAX_LENGTH.reason}
          onChange={({ target }) => change('reason', target.value)}
        />
      </FormField>
      {children}
    </FormSheet>
  );
}
