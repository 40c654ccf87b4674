import { Button, Flex, Slider, Span, Stack } from '@chakra-ui/react';
import type { ReactNode, Ref } from 'react';
import { CENT, ONE, type Micros } from '#shared/money';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { formatBalance, formatShares } from '../../../ui/text/format.ts';
import { QuickAmounts } from '../../funding/index.ts';
import { LIFETIMES, type Draft } from '../order/draft.ts';
import { allSharesText, freeShares, sharesText } from '../order/terms.ts';
import type { Order } from '../order/useOrder.ts';

interface FieldProps {
  edit: (change: Partial<Draft>) => void;
  order: Order;
  inputRef?: Ref<HTMLInputElement>;
}

const SLIDER_MAX = 1_000;

/** Stands opposite the field's label. */
function Available({ children }: { children: ReactNode }): ReactNode {
  return (
    <Span position="absolute" top="0.5" insetEnd="0" textStyle="label">
      {children}
    </Span>
  );
}

interface AmountFieldProps extends FieldProps {
  /** What a wallet could add to the cash, for Max. */
  walletUsdc?: Micros;
  /** Between the field and its presets. */
  children?: ReactNode;
}

export function AmountField(props: AmountFieldProps): ReactNode {
  const { edit, order, inputRef, walletUsdc = 0n, children } = props;
  const { draft, cash, step } = order;
  const setAmount = (amount: string): void => edit({ amount });
  return (
    <Stack gap={children ? '1' : '2'} position="relative">
      <FormField label="Amount" error={order.sizeError}>
        <AmountInput
          ref={inputRef}
          value={draft.amount}
          readOnly={step !== null}
          onChange={setAmount}
          onFocus={({ target }) => target.select()}
        />
      </FormField>
      {cash !== undefined && <Available>Cash {formatBalance(cash)}</Available>}
      {children}
      <QuickAmounts
        value={order.dollars}
        most={(((cash ?? 0n) + walletUsdc) / CENT) * CENT}
        disabled={step !== null}
        onPick={setAmount}
      />
    </Stack>
  );
}

export function AmountSlider({ edit, order }: FieldProps): ReactNode {
  return (
    <Slider.Root
      min={0}
      max={SLIDER_MAX}
      step={1}
      thumbSize={{ width: 20, height: 20 }}
      value={[Math.min(Number((order.dollars ?? 0n) / ONE), SLIDER_MAX)]}
      onValueChange={({ value: [dollars] }) => edit({ amount: dollars ? String(dollars) : '' })}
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
  );
}

export function SharesField({ edit, order, inputRef }: FieldProps): ReactNode {
  const { draft, holding, cash } = order;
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
        <Flex gap="1.5">
          {Object.entries({
            '25%': sharesText(freeShares(holding) / 4n),
            '50%': sharesText(freeShares(holding) / 2n),
            All: allSharesText(holding),
          }).map(([label, text]) => (
            <Button key={label} size="sm" variant="subtle" flex="1" onClick={() => setShares(text)}>
              {label}
            </Button>
          ))}
        </Flex>
      )}
    </Stack>
  );
}

export function LimitFields({ edit, order }: FieldProps): ReactNode {
  const { draft } = order;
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
