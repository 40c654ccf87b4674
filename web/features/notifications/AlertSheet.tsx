import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { byProbability, outcomeLabel, outcomePrice, yesNoPair } from '#shared/markets/outcomes';
import { toDecimal } from '#shared/money';
import type { MarketView, OutcomeView } from '#shared/views';
import { useIsOffline } from '../../data/api/connection.ts';
import { useData } from '../../data/cache/useData.ts';
import { alertsQuery, useSetAlert } from '../../data/queries/alerts.ts';
import { kindsOffQuery } from '../../data/queries/inbox.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { NeedsConnection } from '../../ui/feedback/NeedsConnection.tsx';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { readCents } from '../../ui/forms/amount.ts';
import { FormField } from '../../ui/forms/FormField.tsx';
import { centsFrom, PriceField } from '../../ui/forms/PriceField.tsx';
import { Select } from '../../ui/forms/Select.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { settingsPath } from '../../ui/paths.ts';
import { formatTickCents } from '../../ui/text/format.ts';
import { AlertList } from './AlertList.tsx';
import { PushInvite } from './push.tsx';

const STEPS = [-10, -5, 5, 10];

const firstOutcome = (market: MarketView): OutcomeView | undefined =>
  yesNoPair(market)?.yes ?? byProbability(market.outcomes)[0];

function firstCents(outcome: OutcomeView | undefined): string {
  if (!outcome) return '';
  return centsFrom(outcomePrice(outcome), 5) ?? centsFrom(outcomePrice(outcome), -5) ?? '';
}

function AlertsAreOff(): ReactNode {
  if (!useData(kindsOffQuery).data?.off.includes('price_alert')) return <PushInvite />;
  const action = (
    <LinkButton to={settingsPath('notices')} size="sm" variant="outline">
      Open settings
    </LinkButton>
  );
  return (
    <Notice status="warning" title="Price alerts are turned off" action={action}>
      You will hear nothing until you turn them on.
    </Notice>
  );
}

export function AlertSheet({ market, open, onClose }: MarketDialogProps): ReactNode {
  const first = firstOutcome(market);
  const { control, setValue, handleSubmit, formState } = useForm({
    defaultValues: { outcomeId: first?.id, cents: firstCents(first) },
  });
  const { outcomeId, cents } = useWatch({ control, compute: (values) => values });
  const request = useSetAlert();
  const isOffline = useIsOffline();
  const alerts = useData(alertsQuery).data?.filter(({ marketId }) => marketId === market.id) ?? [];
  const outcomeOf = (id: string | undefined): OutcomeView | undefined =>
    market.outcomes.find((each) => each.id === id);
  const labelOf = (each: OutcomeView): string => outcomeLabel(each, 'yes', market.outcomes.length);
  const outcome = outcomeOf(outcomeId);
  if (!outcome) return null;

  const current = outcomePrice(outcome);
  const { value: price, error } = readCents(cents, 'The price');
  const isAbove = price === undefined || price > current;
  const verb = isAbove ? 'rises' : 'falls';
  const missing =
    formState.isSubmitted && price === undefined ? 'Enter a price in cents' : undefined;

  function choose(id: string): void {
    setValue('outcomeId', id);
    setValue('cents', firstCents(outcomeOf(id)));
  }

  const submit = handleSubmit(() => {
    if (price === undefined || price === current) return;
    const terms = { marketId: market.id, outcome: outcome.id, price: toDecimal(price) };
    const description = `You will hear when ${labelOf(outcome)} ${verb} to ${formatTickCents(price)}.`;
    request.mutate(
      { ...terms, direction: isAbove ? 'above' : 'below' },
      {
        onSuccess() {
          toast.success({ title: 'Alert set', description });
          onClose();
        },
      },
    );
  });

  return (
    <FormSheet
      title="Price alert"
      market={market}
      open={open}
      onClose={onClose}
      onSubmit={submit}
      request={request}
      submitLabel="Set alert"
      submitProps={{ disabled: isOffline }}
      beforeSubmit={<NeedsConnection action="Setting an alert" />}
    >
      <FormField label="Outcome">
        <Select
          options={market.outcomes.map((each) => ({ value: each.id, label: labelOf(each) }))}
          value={outcome.id}
          onChange={choose}
        />
      </FormField>
      <PriceField
        label={`Tell me when it ${verb} to`}
        value={cents}
        onChange={(typed) => setValue('cents', typed)}
        error={price === current ? 'That is the price now' : (error ?? missing)}
        current={current}
        steps={STEPS}
      />
      {alerts.length > 0 && (
        <div>
          <Text mb="1.5" textStyle="label">
            Already set
          </Text>
          <AlertList alerts={alerts} />
        </div>
      )}
      <AlertsAreOff />
    </FormSheet>
  );
}
