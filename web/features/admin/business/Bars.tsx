import { Box, Flex, type FlexProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface BarsProps extends FlexProps {
  values: number[];
  /** Gains and losses get their own colours. */
  isSigned?: boolean | undefined;
  /** The others fade. */
  highlighted?: number | undefined;
}

/** From zero, since a bar's length is its size. */
export function extentOf(values: number[]): { low: number; high: number } {
  return { low: Math.min(0, ...values), high: Math.max(0, ...values) };
}

/** One bar for each period. The line chart cannot serve: it has no place for a loss. */
export function Bars({ values, isSigned, highlighted, ...box }: BarsProps): ReactNode {
  const { low, high } = extentOf(values);
  const percent = (size: number): string => `${(100 * size) / (high - low || 1)}%`;
  const zero = percent(-low);
  const gain = isSigned ? 'yes.solid' : 'brand.solid';
  return (
    <Flex aria-hidden position="relative" {...box}>
      <Box
        position="absolute"
        insetX="0"
        borderTopWidth="1px"
        borderColor="border.emphasized"
        style={{ bottom: zero }}
      />
      {values.map((value, index) => (
        <Box key={index} position="relative" flex="1">
          {value !== 0 && (
            <Box
              position="absolute"
              insetX="12%"
              minH="2px"
              borderRadius="1.5px"
              bg={value < 0 ? 'no.solid' : gain}
              opacity={highlighted === undefined || highlighted === index ? 1 : 0.35}
              style={{
                height: percent(Math.abs(value)),
                ...(value < 0 ? { top: percent(high) } : { bottom: zero }),
              }}
            />
          )}
        </Box>
      ))}
    </Flex>
  );
}
