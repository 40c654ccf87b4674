import { Box, Button, Flex, Slider, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CENT, ONE, type Micros } from '#shared/money';
import { formatSignedCents, formatTickCents } from '../text/format.ts';
import { readCents } from './amount.ts';
import { AmountInput } from './AmountInput.tsx';
import { FormField } from './FormField.tsx';

interface PriceFieldProps {
  label: string;
  /** Cents, as typed. */
  value: string;
  onChange: (cents: string) => void;
  error?: string;
  /** The price now, from which the steps are taken. */
  current: Micros;
  /** In whole cents. */
  steps: number[];
}

const inCents = (price: Micros): number => Number(price) / Number(CENT);

/** The whole cent so far from a price, or nothing if that is off the scale. */
export function centsFrom(price: Micros, step: number): string | undefined {
  const cents = Math.round(inCents(price)) + step;
  return cents > 0 && cents < inCents(ONE) ? String(cents) : undefined;
}

/** A price to watch for: typed, dragged away from the price now, or a step from it. */
export function PriceField(props: PriceFieldProps): ReactNode {
  const { label, value, onChange, error, current, steps } = props;
  const now = inCents(current);
  const chosen = inCents(readCents(value).value ?? current);
  return (
    <Stack gap="1" position="relative">
      <FormField label={label} error={error}>
        <AmountInput
          prefix=""
          suffix="¢"
          value={value}
          onChange={(typed) => onChange(typed.replace('¢', ''))}
        />
      </FormField>
      <Span position="absolute" top="0.5" insetEnd="0" textStyle="label">
        Now {formatTickCents(current)}
      </Span>
      <Slider.Root
        min={0}
        max={100}
        thumbSize={{ width: 20, height: 20 }}
        thumbAlignment="center"
        mx="2.5"
        w="auto"
        value={[chosen]}
        onValueChange={({ value: [cents = 0] }) =>
          onChange(String(Math.min(Math.max(Math.round(cents), 1), 99)))
        }
        getAriaValueText={({ value: cents }) => `${cents} cents`}
      >
        <Slider.Label srOnly>Price in cents</Slider.Label>
        <Slider.Control>
          <Slider.Track position="relative">
            <Box
              position="absolute"
              insetY="0"
              bg="brand.solid"
              style={{ left: `${Math.min(now, chosen)}%`, width: `${Math.abs(now - chosen)}%` }}
            />
          </Slider.Track>
          <Box
            position="absolute"
            w="0.5"
            h="4"
            borderRadius="full"
            bg="fg"
            style={{ left: `calc(${now}% - 1px)` }}
          />
          <Slider.Thumb index={0} />
        </Slider.Control>
      </Slider.Root>
      <Flex gap="2">
        {steps.map((step) => {
          const cents = centsFrom(current, step);
          return (
            <Button
              key={step}
              size="xs"
              variant="subtle"
              flex="1"
              colorPalette={cents === value ? 'brand' : 'gray'}
              disabled={cents === undefined}
              onClick={() => onChange(cents ?? '')}
            >
              {formatSignedCents(BigInt(step) * CENT)}
            </Button>
          );
        })}
      </Flex>
    </Stack>
  );
}
