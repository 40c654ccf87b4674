import { Button, Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ONE, type Micros } from '#shared/money';
import { writeAmount } from '../../../ui/forms/amount.ts';
import { formatShortDollars } from '../../../ui/text/format.ts';

const PRESETS = [5n, 10n, 25n, 100n].map((dollars) => dollars * ONE);

interface QuickAmountsProps {
  value: Micros | undefined;
  /** Offered as Max when there is any. */
  most: Micros;
  disabled: boolean;
  onPick: (typed: string) => void;
}

export function QuickAmounts({ value, most, disabled, onPick }: QuickAmountsProps): ReactNode {
  const choices = PRESETS.map((amount) => ({ amount, label: formatShortDollars(amount) }));
  if (most > 0n) choices.push({ amount: most, label: 'Max' });
  return (
    <Flex role="group" aria-label="Quick picks" gap="1.5">
      {choices.map(({ amount, label }) => (
        <Button
          key={label}
          flex="1"
          px="0"
          size="sm"
          variant="subtle"
          colorPalette={amount === value ? 'brand' : 'gray'}
          aria-pressed={amount === value}
          disabled={disabled}
          onClick={() => onPick(writeAmount(amount))}
        >
          {label}
        </Button>
      ))}
    </Flex>
  );
}
