import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { MAX_EXCLUSION_DAYS } from '#shared/accounts/own-limits';
import type { Credentials } from '#shared/endpoints/accounts';
import { DAY } from '#shared/time';
import { api } from '../../../../data/api/client.ts';
import { refreshAccount } from '../../../../data/cache/refresh.ts';
import { Notice } from '../../../../ui/feedback/Notice.tsx';
import { FormField } from '../../../../ui/forms/FormField.tsx';
import { VALIDATE_ON_SUBMIT } from '../../../../ui/forms/registerField.ts';
import { Select } from '../../../../ui/forms/Select.tsx';
import { useNow } from '../../../../ui/hooks/useNow.ts';
import { Panel } from '../../../../ui/layout/Panel.tsx';
import { formatDateTime } from '../../../../ui/text/format.ts';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { ReauthenticationForm } from '../../../reauthentication/index.ts';
import { SheetButton } from '../SheetButton.tsx';

const LENGTHS = [
  { days: 1, label: '24 hours' },
  { days: 7, label: '7 days' },
  { days: 30, label: '30 days' },
  { days: 183, label: '6 months' },
  { days: 365, label: '1 year' },
  { days: MAX_EXCLUSION_DAYS, label: '5 years' },
];

function BreakForm({ until, close }: { until: string | null; close: () => void }): ReactNode {
  const now = useNow();
  const endOf = (days: number): number => now + days * DAY;
  const lengths = LENGTHS.filter(
    ({ days }) => !until || endOf(days) > Date.parse(until) || days === MAX_EXCLUSION_DAYS,
  );
  const form = useForm({
    ...VALIDATE_ON_SUBMIT,
    defaultValues: { days: String(lengths[0]?.days) },
  });
  const { field, fieldState } = useController({ control: form.control, name: 'days' });

  async function exclude({ days, ...credentials }: { days: string } & Credentials): Promise<void> {
    await api.call('POST /api/user/limits/exclusion', { days: Number(days), ...credentials });
    refreshAccount();
    close();
  }

  return (
    <ReauthenticationForm
      firstFactorOnly
      form={form}
      onSubmit={exclude}
      submitLabel="Exclude me"
      submitProps={{ colorPalette: 'no' }}
    >
      <FormField label="From now, for" error={fieldState.error?.message}>
        <Select
          options={lengths.map(({ days, label }) => ({ value: days, label }))}
          value={field.value}
          onChange={field.onChange}
        />
      </FormField>
      <Notice status="warning" title="This cannot be undone">
        You will not be able to buy until {formatDateTime(endOf(Number(field.value)))}. Nobody can
        end it early, not even an operator. Your open buy orders are cancelled.
      </Notice>
    </ReauthenticationForm>
  );
}

export function Break({ until }: { until: string | null }): ReactNode {
  const label = until ? 'Extend the break' : 'Take a break';
  return (
    <Panel
      title="Self-exclusion"
      action={until && <Badge colorPalette="warning">On a break</Badge>}
    >
      <Prose mb="3">
        {until
          ? `You cannot buy or create markets until ${formatDateTime(until)}.`
          : 'Shut yourself out of buying and creating markets, for a day or for years.'}{' '}
        You can still sell, cancel orders and withdraw.
      </Prose>
      <SheetButton label={label} title={label}>
        {(close) => <BreakForm until={until} close={close} />}
      </SheetButton>
    </Panel>
  );
}
