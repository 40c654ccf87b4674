import { Button, Flex, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { MAX_FEE_RATE, MAX_LENGTH } from '#shared/limits';
import { toDecimal } from '#shared/money';
import { useSetFeeRate } from '../../data/queries/liquidity.ts';
import { useSite } from '../../data/queries/site.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { readHundredths, type TypedAmount } from '../../ui/forms/amount.ts';
import { AmountInput } from '../../ui/forms/AmountInput.tsx';
import { FormField } from '../../ui/forms/FormField.tsx';
import { TextField } from '../../ui/forms/TextField.tsx';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { describeFeeRate } from '../../ui/market/feeText.ts';
import { FormSheet } from '../../ui/overlays/FormSheet.tsx';

const RANGE = `Use a rate from 0 to ${toDecimal(MAX_FEE_RATE)}, such as 0.02`;

function readRate(typed: string): TypedAmount {
  // "0.05%" is not the rate 0.05, and the fee is no percentage of an order.
  const { value } = typed.includes('%') ? {} : readHundredths(typed, 'The rate');
  return value === undefined || value > MAX_FEE_RATE ? { error: RANGE } : { value };
}

function RateDialog({ rate, onClose }: { rate: string; onClose: () => void }): ReactNode {
  const { control, handleSubmit } = useForm({ defaultValues: { rate, reason: '' } });
  const { field, fieldState } = useController({
    control,
    name: 'rate',
    rules: { validate: (typed) => readRate(typed).error },
  });
  const request = useSetFeeRate();
  const { value } = readRate(field.value);
  const submit = handleSubmit(({ reason }) => {
    request.mutate(
      { rate: toDecimal(value ?? 0n), reason },
      {
        onSuccess() {
          toast.success({ title: 'Fee rate saved' });
          onClose();
        },
      },
    );
  });
  return (
    <FormSheet
      open
      {...{ onClose, request }}
      title="Set the fee rate"
      subject="For markets that open from now on."
      onSubmit={submit}
      submitLabel="Save rate"
    >
      <FormField
        label="Rate"
        error={fieldState.error?.message}
        helper={
          value === undefined ? RANGE : `Fee: ${describeFeeRate(toDecimal(value)).toLowerCase()}.`
        }
      >
        <AmountInput size="md" prefix="" {...field} />
      </FormField>
      <TextField
        control={control}
        name="reason"
        label="Reason"
        required="Give a reason."
        helper="Kept in the operators' log."
        limit={MAX_LENGTH.reason}
      />
    </FormSheet>
  );
}

export function Fees(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const rate = useSite().data?.feeRate;
  if (rate === undefined) return null;
  const change = (
    <Button size="sm" variant="outline" onClick={() => setOpen(true)}>
      Change rate
    </Button>
  );
  return (
    <Panel as="section" aria-label="Fees" title="Fees" action={change}>
      <Flex as="dl" wrap="wrap" columnGap="8" rowGap="3">
        <Figure label="Rate of new markets">{rate}</Figure>
        <Figure label="Fee">{describeFeeRate(rate)}</Figure>
      </Flex>
      <Text mt="3" fontSize="sm" textStyle="prose" color="fg.muted">
        An order that trades at once pays rate × shares × price × (1 − price). Half goes to the
        house, and half to whoever gave the liquidity. A market keeps the rate at which it opened.
      </Text>
      {isOpen && <RateDialog rate={rate} onClose={() => setOpen(false)} />}
    </Panel>
  );
}
