import { Box, Flex, Input, type InputProps } from '@chakra-ui/react';
import type { ReactNode, Ref } from 'react';

interface AmountInputProps extends Omit<InputProps, 'value' | 'onChange' | 'size'> {
  /** The text as typed. `readAmount` turns it into money or a message. */
  value: string;
  onChange: (typed: string) => void;
  /** Empty for shares and cents, which name their unit in `suffix`. */
  prefix?: string;
  suffix?: string;
  size?: 'md' | 'xl';
  ref?: Ref<HTMLInputElement>;
}

const UNIT = { position: 'absolute', color: 'fg.muted', pointerEvents: 'none' } as const;

export function AmountInput(props: AmountInputProps): ReactNode {
  const { onChange, prefix = '$', suffix = '', size = 'xl', ...rest } = props;
  const prefixStyle =
    size === 'xl'
      ? { fontSize: '2xl', mt: '0.5', fontWeight: 'semibold' }
      : { fontSize: { base: 'md', md: 'sm' } };
  return (
    <Flex position="relative" align="center" w="full">
      <Box aria-hidden {...UNIT} {...prefixStyle} insetStart="3">
        {prefix}
      </Box>
      <Input
        inputMode="decimal"
        autoComplete="off"
        placeholder="0"
        size={size}
        ps={`calc(0.75rem + ${prefix.length * 1.1}ch)`}
        pe={`calc(0.75rem + ${suffix.length * 0.6}rem)`}
        fontVariantNumeric="tabular-nums"
        // A pasted "$5" would otherwise show two dollar signs.
        onChange={({ target }) => onChange(target.value.replace(/^\s*\$\s*/, ''))}
        {...rest}
      />
      <Box aria-hidden {...UNIT} insetEnd="3" fontSize="sm">
        {suffix}
      </Box>
    </Flex>
  );
}
