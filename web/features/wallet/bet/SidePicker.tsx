import { Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { POSITIONS, type Position } from '#shared/trading';
import type { MarketView, OutcomeView } from '#shared/views';
import { formatCents } from '../../../ui/format.ts';
import {
  isYesNo,
  outcomeLabel,
  outcomePrice,
  outcomeTone,
  yesNoPair,
} from '../../../ui/outcomes.ts';
import { Segmented } from '../../../ui/Segmented.tsx';
import type { Choice } from './terms.ts';

interface SidePickerProps {
  market: MarketView;
  outcome: OutcomeView;
  choice: Choice;
  /** For a pair, in place of its outcomes' names. */
  shortNames?: string[];
  disabled: boolean;
  onChange: (choice: Choice) => void;
}

const keyOf = ({ outcomeId, position }: Choice): string => `${position} ${outcomeId}`;

/** The named sides of a pair are neither green nor red. */
export function paletteOf(
  market: MarketView,
  outcome: OutcomeView,
  position: Position,
): Position | 'brand' {
  const count = market.outcomes.length;
  return count === 2 && !isYesNo(market) ? 'brand' : outcomeTone(outcome, position, count);
}

/** The two outcomes of a pair, or else Yes and No on the one outcome that was tapped. */
export function SidePicker(props: SidePickerProps): ReactNode {
  const { market, outcome, choice, shortNames, disabled, onChange } = props;
  const isPair = market.outcomes.length === 2;
  const yesNo = yesNoPair(market);
  const sides = isPair
    ? (yesNo ? [yesNo.yes, yesNo.no] : market.outcomes).map((each, index) => ({
        choice: { outcomeId: each.id, position: 'yes' as const },
        name: shortNames?.[index] ?? outcomeLabel(each),
        price: outcomePrice(each),
        colorPalette: paletteOf(market, each, 'yes'),
      }))
    : POSITIONS.map((position) => ({
        choice: { outcomeId: outcome.id, position },
        name: position === 'yes' ? 'Yes' : 'No',
        price: outcomePrice(outcome, position),
        colorPalette: position,
      }));
  return (
    <Stack gap="2">
      {!isPair && (
        <Text textStyle="md" fontWeight="semibold" fontVariantNumeric="normal" lineClamp={2}>
          {outcome.name}
        </Text>
      )}
      <Segmented
        label="Outcome"
        display="grid"
        gridTemplateColumns="repeat(2, minmax(0, 1fr))"
        value={keyOf(choice)}
        onChange={(key) =>
          onChange(sides.find((side) => keyOf(side.choice) === key)?.choice ?? choice)
        }
        options={sides.map((side) => ({
          value: keyOf(side.choice),
          colorPalette: side.colorPalette,
          disabled,
          label: (
            <>
              <Span truncate>{side.name}</Span> {formatCents(side.price)}
            </>
          ),
        }))}
      />
    </Stack>
  );
}
