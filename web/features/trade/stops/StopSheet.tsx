import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import { useRef, useState, type ReactNode } from 'react';
import { outcomePrice } from '#shared/markets/outcomes';
import { STOP_KINDS, STOP_NAMES, type StopKind } from '#shared/markets/stops';
import { fromDecimal, toDecimal, type Micros } from '#shared/money';
import type { PositionView } from '#shared/views';
import { useIsOffline } from '../../../data/api/connection.ts';
import { refresh } from '../../../data/cache/refresh.ts';
import { marketQuery, useMarket } from '../../../data/queries/markets.ts';
import { useIsTrading } from '../../../data/queries/pause.ts';
import { useSetStop } from '../../../data/queries/stops.ts';
import { useReadWording } from '../../../data/queries/wording.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { readCents } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { centsFrom, PriceField } from '../../../ui/forms/PriceField.tsx';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { formatShares, formatTickCents } from '../../../ui/text/format.ts';
import { MarketChanged } from '../form/MarketChanged.tsx';
import { NotTrading } from '../form/NotTrading.tsx';
import { OpenStops } from './OpenStops.tsx';
import { readStop, type StopDraft } from './plan.ts';
import { ShortfallNotice, StopPreview } from './StopPreview.tsx';
import { useHoldTime } from './wording.ts';

const KINDS = STOP_KINDS.map((value) => ({ value, label: STOP_NAMES[value] }));
const WAYS: Record<StopKind, { verb: string; sign: number }> = {
  stop_loss: { verb: 'falls', sign: -1 },
  take_profit: { verb: 'rises', sign: 1 },
};
const STEPS = [5, 10, 15, 25];
const FIRST_STEP = 10;

function firstDraft(kind: StopKind, price: Micros): StopDraft {
  const trigger = centsFrom(price, WAYS[kind].sign * FIRST_STEP) ?? '';
  return { kind, trigger, worst: '', shares: '' };
}

export interface StopSheetProps {
  held: PositionView;
  open: boolean;
  onClose: () => void;
}

export function StopSheet({ held, open, onClose }: StopSheetProps): ReactNode {
  const { data: market, error, refetch } = useMarket(held.marketId);
  const outcome = market?.outcomes.find(({ id }) => id === held.outcomeId) ?? held.outcome;
  const price = outcomePrice(outcome, held.position);
  const [draft, setDraft] = useState(() => firstDraft('stop_loss', price));
  const [wasSubmitted, setSubmitted] = useState(false);
  // Focus would otherwise start on an open stop's Cancel, one Enter from losing it.
  const heading = useRef<HTMLDivElement>(null);
  const request = useSetStop();
  const { version: marketVersion, unread } = useReadWording(market);
  const isTrading = useIsTrading(market);
  const isOffline = useIsOffline();
  const holdTime = useHoldTime();
  const depth = market && (market.poolClosesAt ? null : fromDecimal(market.liquidityParameter));
  const { plan, errors } = readStop(draft, held, price, depth);
  const { verb, sign } = WAYS[draft.kind];
  const name = STOP_NAMES[draft.kind];
  const trigger = readCents(draft.trigger).value;
  const missing = wasSubmitted && trigger === undefined ? 'Enter a price in cents' : undefined;

  function edit(change: Partial<StopDraft>): void {
    setDraft({ ...draft, ...change });
    if (request.isError) request.reset();
  }

  function submit(): void {
    setSubmitted(true);
    if (!plan) return;
    const terms = { ...plan.terms, marketVersion };
    const description = 'It watches the price even while your phone is off.';
    request.mutate(terms, {
      onError: () => refresh(marketQuery, { marketId: held.marketId }),
      onSuccess() {
        toast.success({ title: `${name} set at ${formatTickCents(plan.trigger)}`, description });
        onClose();
      },
    });
  }

  const sheet = { open, onClose, title: 'Set a stop' };
  if (market && !isTrading && !request.isPending) {
    return (
      <Sheet {...sheet}>
        <Stack gap="4">
          <OpenStops positionId={held.id} />
          <NotTrading market={market} />
        </Stack>
      </Sheet>
    );
  }
  return (
    <FormSheet
      {...sheet}
      subject={held.market.title}
      initialFocus={heading}
      onSubmit={submit}
      request={request}
      submitLabel={`Set ${name.toLowerCase()}${plan ? ` at ${formatTickCents(plan.trigger)}` : ''}`}
      submitProps={{ disabled: isOffline || !market || unread !== undefined }}
      beforeSubmit={
        // With the keyboard up, it must leave room for the field.
        <Stack
          gap="3"
          maxH="40dvh"
          overflowY="auto"
          _empty={{ display: 'none' }}
          css={{ '& > *': { flexShrink: 0 } }}
        >
          <NeedsConnection action="Setting a stop" />
          {!market && error && !isOffline && (
            <Notice
              status="error"
              title="Unable to load this market"
              action={<Retry onRetry={refetch} />}
            />
          )}
          <MarketChanged unread={unread} />
          {plan && market && !unread && (
            <>
              <ShortfallNotice plan={plan} onWorst={(worst) => edit({ worst })} />
              <StopPreview plan={plan} held={held} feeRate={fromDecimal(market.feeRate)} />
            </>
          )}
        </Stack>
      }
    >
      <Flex
        ref={heading}
        tabIndex={-1}
        outline="none"
        align="center"
        gap="2"
        textStyle="sm"
        color="fg.muted"
      >
        <OutcomeBadge
          outcome={outcome}
          position={held.position}
          outcomeCount={held.market.outcomeCount}
        />
        <Span flexShrink="0">
          {formatShares(held.shares)} shares at {formatTickCents(held.pricePerShare)}
        </Span>
      </Flex>
      <OpenStops positionId={held.id} />
      <Segmented
        label="Kind of stop"
        textStyle="proportional"
        options={KINDS}
        value={draft.kind}
        onChange={(kind) => edit({ ...firstDraft(kind, price), shares: draft.shares })}
      />
      <PriceField
        label={`Sell if the price ${verb} to`}
        value={draft.trigger}
        onChange={(cents) => edit({ trigger: cents })}
        error={errors.trigger ?? missing}
        current={price}
        steps={STEPS.map((step) => sign * step)}
      />
      <Flex gap="3">
        <FormField label="Shares" error={errors.shares} minW="0">
          <AmountInput
            prefix=""
            size="md"
            placeholder={`All ${formatShares(held.shares)}`}
            value={draft.shares}
            onChange={(shares) => edit({ shares })}
          />
        </FormField>
        <FormField label="Worst price" error={errors.worst} minW="0">
          <AmountInput
            prefix=""
            suffix="¢"
            size="md"
            placeholder={plan && toDecimal(plan.worst * 100n)}
            value={draft.worst}
            onChange={(worst) => edit({ worst })}
          />
        </FormField>
      </Flex>
      <Text textStyle="xs" color="fg.muted">
        <Span fontWeight="semibold" color="fg">
          A fill is not guaranteed.
        </Span>{' '}
        It tries once, when the price has stayed at or past your trigger{holdTime}. Shares that find
        no buyer at the worst price stay yours.
      </Text>
      {market?.poolClosesAt && draft.kind === 'stop_loss' && (
        <Notice status="warning" title="It may never fire">
          Once this market’s period begins, only traders’ orders trade. A stop-loss then fires only
          if as many shares as it covers have been for sale at or below your trigger{holdTime}.
        </Notice>
      )}
    </FormSheet>
  );
}
