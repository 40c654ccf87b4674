import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { LIMIT_PERIODS, RAISE_WAIT_HOURS, type LimitPeriod } from '#shared/accounts/own-limits';
import { fromDecimal, toDecimal, type Micros } from '#shared/money';
import type { OwnLimitsView } from '#shared/views';
import { api } from '../../../../data/api/client.ts';
import { refreshAccount } from '../../../../data/cache/refresh.ts';
import { readAmount } from '../../../../ui/forms/amount.ts';
import { AmountInput } from '../../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../../ui/forms/FormField.tsx';
import { RequestForm } from '../../../../ui/forms/RequestForm.tsx';
import { Panel } from '../../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../../ui/layout/Rows.tsx';
import { formatDateTime, formatShortDollars } from '../../../../ui/text/format.ts';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { SheetButton } from '../SheetButton.tsx';

type Limit = OwnLimitsView['depositLimits'][number];

const NAMES: Record<LimitPeriod, { name: string; span: string }> = {
  day: { name: 'Daily', span: '24 hours' },
  week: { name: 'Weekly', span: '7 days' },
  month: { name: 'Monthly', span: '30 days' },
};

function describe({ amount, used, next }: Limit): string {
  const usage = `${formatShortDollars(used)} of ${formatShortDollars(amount)} used`;
  if (!next) return usage;
  const change = next.amount === null ? 'Ends' : `Rises to ${formatShortDollars(next.amount)}`;
  return `${usage}. ${change} on ${formatDateTime(next.at)}`;
}

function actionFor(limit: Limit | undefined, wanted: Micros | undefined): string {
  if (!limit) return 'Set limit now';
  if (wanted === undefined) return `Remove limit in ${RAISE_WAIT_HOURS} hours`;
  const current = fromDecimal(limit.amount);
  if (wanted === current) return limit.next ? 'Cancel the waiting change' : 'Keep this limit';
  return wanted < current ? 'Lower limit now' : `Raise limit in ${RAISE_WAIT_HOURS} hours`;
}

interface LimitFormProps {
  period: LimitPeriod;
  limit: Limit | undefined;
  close: () => void;
}

function LimitForm({ period, limit, close }: LimitFormProps): ReactNode {
  const form = useForm({ defaultValues: { amount: limit?.amount ?? '' } });
  const { field, fieldState } = useController({
    control: form.control,
    name: 'amount',
    rules: {
      validate(typed) {
        const { value, error } = readAmount(typed);
        return error ?? (value === undefined && !limit ? 'Amount is required' : undefined);
      },
    },
  });
  const { value, error } = readAmount(field.value);

  async function save(): Promise<void> {
    const amount = value === undefined ? null : toDecimal(value);
    await api.call('PUT /api/user/limits/deposits', { period, amount });
    refreshAccount();
    close();
  }

  return (
    <RequestForm form={form} onSubmit={save} submitLabel={error ? 'Save' : actionFor(limit, value)}>
      <FormField
        label={`Most in any ${NAMES[period].span}`}
        error={fieldState.error?.message}
        helper={limit ? 'Leave it empty to remove the limit.' : 'It counts deposits from now on.'}
      >
        <AmountInput placeholder="" {...field} />
      </FormField>
    </RequestForm>
  );
}

export function DepositLimits({ limits }: { limits: Limit[] }): ReactNode {
  return (
    <Panel title="Deposit limits">
      <Prose>
        Money that arrives above a limit can be withdrawn, but never bet. Lowering a limit works at
        once. Raising or removing it takes {RAISE_WAIT_HOURS} hours.
      </Prose>
      <Rows>
        {LIMIT_PERIODS.map((period) => {
          const limit = limits.find((found) => found.period === period);
          const { name } = NAMES[period];
          const label = limit ? 'Change' : 'Set';
          return (
            <Row key={period} name={name} detail={limit ? describe(limit) : 'No limit'}>
              <SheetButton
                size="sm"
                minW="20"
                label={label}
                aria-label={`${label} ${name.toLowerCase()} limit`}
                title={`${name} deposit limit`}
              >
                {(close) => <LimitForm period={period} limit={limit} close={close} />}
              </SheetButton>
            </Row>
          );
        })}
      </Rows>
    </Panel>
  );
}
