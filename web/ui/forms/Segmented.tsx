import { Box, chakra, useSlotRecipe, type BoxProps } from '@chakra-ui/react';
import { useId, type ReactNode } from 'react';

export interface Segment<Value extends string> {
  value: Value;
  label: ReactNode;
  /** Fills the segment while it is chosen. Without it, the segment is neutral. */
  colorPalette?: 'yes' | 'no' | 'brand';
  disabled?: boolean;
}

interface SegmentedProps<Value extends string> extends Omit<BoxProps, 'onChange'> {
  /** Names the group for screen readers. */
  label: string;
  options: readonly (Value | Segment<Value>)[];
  value: Value;
  onChange: (value: Value) => void;
  size?: 'sm' | 'md';
}

/** One choice among a few. Real radio buttons lie over the segments, so the arrow keys work. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  const { label, options, value, onChange, size, css, ...rest } = props;
  const styles = useSlotRecipe({ key: 'segmentGroup' })({ size });
  const name = useId();
  const segments = options.map((option): Segment<Value> =>
    typeof option === 'string' ? { value: option, label: option } : option,
  );
  return (
    <Box role="radiogroup" aria-label={label} css={[styles.root, css]} {...rest}>
      {segments.map((segment) => (
        <chakra.label
          key={segment.value}
          css={styles.item}
          colorPalette={segment.colorPalette ?? 'segment'}
          data-checked={segment.value === value ? '' : undefined}
          data-disabled={segment.disabled ? '' : undefined}
        >
          <chakra.input
            type="radio"
            name={name}
            checked={segment.value === value}
            disabled={segment.disabled}
            onChange={() => onChange(segment.value)}
            position="absolute"
            inset="-3px"
            boxSize="calc(100% + 6px)"
            opacity="0"
            cursor={segment.disabled ? 'not-allowed' : 'pointer'}
          />
          {segment.label}
        </chakra.label>
      ))}
    </Box>
  );
}
