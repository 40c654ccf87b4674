import { NativeSelect } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface SelectProps extends Omit<NativeSelect.RootProps, 'onChange'> {
  /** For one that stands in no FormField. */
  label?: string;
  options: { value: string | number; label: string }[];
  value: string | number | undefined;
  onChange: (value: string) => void;
}

/** The device's own picker, which suits a phone and a long list. */
export function Select(props: SelectProps): ReactNode {
  const { label, options, value, onChange, fontWeight, ...root } = props;
  return (
    <NativeSelect.Root {...root}>
      <NativeSelect.Field
        aria-label={label}
        fontWeight={fontWeight}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator />
    </NativeSelect.Root>
  );
}
