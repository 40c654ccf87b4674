import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { outcomePrice } from '#shared/markets/outcomes';
import { TICK, toDecimal, type Micros } from '#shared/money';
import type { OutcomeView } from '#shared/views';
import { useAddOutcome } from '../../../data/queries/creation.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { readCents } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../../ui/overlays/FormSheet.tsx';
import { formatTickCents } from '../../../ui/text/format.ts';

interface NewOutcomeDialogProps extends MarketDialogProps {
  other: OutcomeView;
  isOperator: boolean;
}

function priceProblem(typed: string, most: Micros): string | undefined {
  const { value, error = 'Give it a price' } = readCents(typed);
  if (value === undefined) return error;
  return value > most ? 'Leave at least 0.1¢ for the rest' : undefined;
}

export function NewOutcomeDialog({
  market,
  other,
  isOperator,
  open,
  onClose,
}: NewOutcomeDialogProps): ReactNode {
  const whole = outcomePrice(other);
  const { control, handleSubmit } = useForm({ defaultValues: { name: '', cents: '', reason: '' } });
  const { field, fieldState } = useController({
    control,
    name: 'cents',
    rules: { validate: (typed) => priceProblem(typed, whole - TICK) },
  });
  const request = useAddOutcome(market.id);
  const price = readCents(field.value).value ?? 0n;

  const submit = handleSubmit(({ name, reason }) => {
    request.mutate(
      { name, probability: toDecimal(price), ...(isOperator && { reason }) },
      {
        onSuccess() {
          toast.success({ title: 'Outcome added' });
          onClose();
        },
      },
    );
  });

  const rest =
    price > 0n && price < whole ? `, which leaves it ${formatTickCents(whole - price)}` : '';
  return (
    <FormSheet
      {...{ open, onClose, market, request }}
      title="Add an outcome"
      onSubmit={submit}
      submitLabel="Add outcome"
      beforeSubmit={
        <Text textStyle="xs" color="fg.muted">
          It cannot be undone. Holders are told, and open orders and stops are cancelled.
        </Text>
      }
    >
      <TextField
        control={control}
        name="name"
        label="Name"
        required="Name the outcome."
        limit={MAX_LENGTH.outcomeName}
        singleLine
        minH="10"
      />
      <FormField
        label="Its price"
        error={fieldState.error?.message}
        helper={`It comes out of the ${formatTickCents(whole)} of ${other.name}${rest}. Traders profit from a wrong price at the pool's cost.`}
      >
        <AmountInput size="md" prefix="" suffix="¢" {...field} />
      </FormField>
      {isOperator && (
        <TextField
          control={control}
          name="reason"
          label="Reason"
          required="Give a reason."
          helper="Everyone can read it, with your handle."
          limit={MAX_LENGTH.reason}
        />
      )}
      <Text fontSize="xs" textStyle="prose" color="fg.muted">
        Nobody&apos;s payout changes. Each share of {other.name} gains a share of the new outcome,
        and a No on {other.name} becomes a Yes on each outcome named before.
      </Text>
    </FormSheet>
  );
}
