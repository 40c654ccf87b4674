import { chakra, Flex, Input } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { STANDARD_PALETTE } from '#shared/venue/colors';
import { spellAccent } from '#shared/venue/look';
import { FormField } from '../../../ui/forms/FormField.tsx';

/** None is the green of Yes or the red of No. */
const SUGGESTED = {
  Blue: '#2563eb',
  Teal: '#0e7490',
  Amber: '#f59e0b',
  Orange: '#ea580c',
  Pink: '#c026d3',
  Slate: '#475569',
};

const SWATCH = { boxSize: '10', flexShrink: 0, borderRadius: 'control', cursor: 'pointer' };

interface AccentFieldProps {
  value: string;
  onChange: (accent: string) => void;
  error: string | undefined;
}

export function AccentField({ value, onChange, error }: AccentFieldProps): ReactNode {
  const accent = spellAccent(value);
  return (
    <FormField
      label="Accent colour"
      error={error}
      helper="Any colour will do: it is made lighter or darker wherever text needs the contrast."
    >
      <Flex wrap="wrap" gap="2">
        <Flex gap="2" me="2">
          <chakra.input
            type="color"
            aria-label="Pick a colour"
            value={accent ?? STANDARD_PALETTE.solid[0]}
            onChange={({ target }) => onChange(target.value)}
            overflow="hidden"
            css={{
              '&::-webkit-color-swatch-wrapper': { p: '0' },
              '&::-webkit-color-swatch': { border: 'none' },
            }}
            {...SWATCH}
          />
          <Input
            w="32"
            placeholder="Standard"
            autoCapitalize="off"
            spellCheck={false}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        </Flex>
        <Flex role="group" aria-label="Suggested colours" gap="2">
          {Object.entries(SUGGESTED).map(([name, color]) => (
            <chakra.button
              key={name}
              type="button"
              aria-label={name}
              aria-pressed={color === accent}
              onClick={() => onChange(color)}
              style={{ background: color }}
              borderWidth="3px"
              borderColor={color === accent ? 'fg' : 'bg.panel'}
              {...SWATCH}
            />
          ))}
        </Flex>
      </Flex>
    </FormField>
  );
}
