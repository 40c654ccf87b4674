import { Button, Flex, Slider, Span, Stack } from '@chakra-ui/react';
import type { ReactNode, Ref } from 'react';
import { CENT, ONE } from '#shared/money';
import { RANGE_MS } from '#shared/trading';
import { readAmount } from '../../ui/amount.ts';
import { AmountInput } from '../../ui/AmountInput.tsx';
import { formatBalance, formatShares } from '../../ui/format.ts';
import { FormField } from '../../ui/FormField.tsx';
import { Select } from '../../ui/Select.tsx';
import type { Draft } from './draft.ts';
import { allSharesText, freeShares, inHundredths, sharesText } from './terms.ts';
import type { Order } from './useOrder.ts';

interface FieldProps {
  draft: Draft;
  edit: (change: Partial<Draft>) => void;
  order: Order;
  inputRef?: Ref<HTMLInputElement>;
}

const SLIDER_MAX = 1_000;
const LIFETIMES = [
  ['When cancelled', ''],
  ['In 1 hour', RANGE_MS['1H']],
  ['In 1 day', RANGE_MS['1D']],
  ['In 1 week', RANGE_MS['1W']],
] as const;

/** Stands opposite the field's label. */
function Available({ children }: { children: ReactNode }): ReactNode {
  return (
    <Span position="absolute" top="0.5" insetEnd="0" textStyle="label">
      {children}
    </Span>
  );
}

interface PresetsProps {
  /** Each button's label, and the text that it puts in the field. */
  presets: [label: string, text: string][];
  onPick: (text: string) => void;
}

function Presets({ presets, onPick }: PresetsProps): ReactNode {
  return (
    <Flex gap="2">
      {presets.map(([label, text]) => (
        <Button key={label} size="xs" variant="subtle" flex="1" onClick={() => onPick(text)}>
          {label}
        </Button>
      ))}
    </Flex>
  );
}

export function AmountField({ draft, edit, order, inputRef }: FieldProps): ReactNode {
  const typed = readAmount(draft.amount).value ?? 0n;
  const setAmount = (amount: string): void => edit({ amount });
  const presets = [1n, 10n, 100n].map((dollars): [string, string] => [
    `+$${String(dollars)}`,
    inHundredths(typed + dollars * ONE),
  ]);
  if (order.cash && order.cash >= CENT) presets.push(['Max', inHundredths(order.cash)]);
  return (
    <Stack gap="1" position="relative">
      <FormField label="Amount" error={order.sizeError}>
        <AmountInput ref={inputRef} value={draft.amount} onChange={setAmount} />
      </FormField>
      {order.cash !== undefined && <Available>Cash {formatBalance(order.cash)}</Available>}
      <Slider.Root
        min={0}
        max={SLIDER_MAX}
        step={1}
        thumbSize={{ width: 20, height: 20 }}
        value={[Math.min(Number(typed / ONE), SLIDER_MAX)]}
        onValueChange={({ value: [dollars] }) => setAmount(dollars ? String(dollars) : '')}
        getAriaValueText={({ value }) => `$${value}`}
      >
        <Slider.Label srOnly>Dollars to bet</Slider.Label>
        <Slider.Control>
          <Slider.Track>
            <Slider.Range />
          </Slider.Track>
          <Slider.Thumb index={0} />
        </Slider.Control>
      </Slider.Root>
      <Presets presets={presets} onPick={setAmount} />
    </Stack>
  );
}

export function SharesField({ draft, edit, order, inputRef }: FieldProps): ReactNode {
  const { holding, cash } = order;
  const isSale = draft.side === 'sell';
  const setShares = (shares: string): void => edit({ shares });
  return (
    <Stack gap="2" position="relative">
      <FormField label="Shares" error={order.sizeError}>
        <AmountInput
          ref={inputRef}
          prefix=""
          size={draft.kind === 'limit' ? 'md' : 'xl'}
          value={draft.shares}
          onChange={setShares}
        />
      </FormField>
      {!isSale && cash !== undefined && <Available>Cash {formatBalance(cash)}</Available>}
      {isSale && holding !== undefined && (
        <Available>You hold {holding ? formatShares(holding.shares) : 'none'}</Available>
      )}
      {isSale && holding && (
        <Presets
          onPick={setShares}
          presets={[
            ['25%', sharesText(freeShares(holding) / 4n)],
            ['50%', sharesText(freeShares(holding) / 2n)],
            ['All', allSharesText(holding)],
          ]}
        />
      )}
    </Stack>
  );
}

export function LimitFields({ draft, edit, order }: FieldProps): ReactNode {
  return (
    <Flex gap="3">
      <FormField label="Limit price" error={order.priceError} flex="2" minW="0">
        <AmountInput
          prefix=""
          suffix="¢"
          size="md"
          value={draft.limitCents}
          onChange={(limitCents) => edit({ limitCents })}
        />
      </FormField>
      <FormField label="Expires" flex="3" minW="0">
        <Select
          options={LIFETIMES.map(([label, value]) => ({ value, label }))}
          value={draft.lifetimeMs ?? ''}
          onChange={(value) => edit({ lifetimeMs: Number(value) || null })}
        />
      </FormField>
    </Flex>
  );
}
