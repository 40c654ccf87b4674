import { Button, Grid } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface PresetsProps {
  label: string;
  /** The field's value, by the button's name. */
  options: Record<string, string>;
  value: string;
  onChange: (value: string) => void;
}

export function Presets({ label, options, value, onChange }: PresetsProps): ReactNode {
  return (
    <Grid role="group" aria-label={label} autoFlow="column" autoColumns="1fr" gap="2">
      {Object.entries(options).map(([name, option]) => (
        <Button
          key={name}
          size="sm"
          px="0"
          variant="subtle"
          colorPalette={option === value ? 'brand' : 'gray'}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {name}
        </Button>
      ))}
    </Grid>
  );
}
