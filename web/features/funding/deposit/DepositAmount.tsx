import { Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Micros } from '#shared/money';
import { readAmount } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { QuickAmounts } from '../payments/QuickAmounts.tsx';

/** Kept by the sheet, so that it outlasts a change of the way to pay. */
export interface TypedDeposit {
  typed: string;
  onType: (typed: string) => void;
}

interface DepositAmountProps extends TypedDeposit {
  error: string | undefined;
  helper?: ReactNode;
  most?: Micros;
  isBusy: boolean;
}

export function DepositAmount(props: DepositAmountProps): ReactNode {
  const { typed, onType, error, helper, most = 0n, isBusy } = props;
  return (
    <Stack gap="2">
      <FormField label="Amount" error={error} helper={helper}>
        <AmountInput value={typed} readOnly={isBusy} onChange={onType} />
      </FormField>
      <QuickAmounts value={readAmount(typed).value} most={most} disabled={isBusy} onPick={onType} />
    </Stack>
  );
}
