import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDateTime, type Time } from '../../ui/text/format.ts';

interface StepProps {
  title: string;
  at?: Time;
  isAhead?: boolean;
  children?: ReactNode;
}

export function Step({ title, at, isAhead, children }: StepProps): ReactNode {
  return (
    <Flex
      as="li"
      position="relative"
      gap="3"
      _notLast={{
        pb: '4',
        _before: {
          content: '""',
          position: 'absolute',
          top: '6',
          bottom: '1',
          insetStart: '9px',
          w: '2px',
          bg: 'border',
        },
      }}
    >
      <Flex
        align="center"
        justify="center"
        flexShrink="0"
        boxSize="5"
        borderRadius="full"
        css={
          isAhead
            ? { borderWidth: '2px', borderColor: 'border.emphasized' }
            : { bg: 'brand.solid', color: 'brand.contrast' }
        }
      >
        {!isAhead && <Check size={12} strokeWidth={3} />}
      </Flex>
      <Stack flex="1" minW="0" gap="2">
        <Flex wrap="wrap" align="baseline" justify="space-between" columnGap="3">
          <Text
            fontWeight={isAhead ? 'normal' : 'semibold'}
            color={isAhead ? 'fg.muted' : 'fg'}
            overflowWrap="anywhere"
          >
            {title}
          </Text>
          {at !== undefined && <Span textStyle="label">{formatDateTime(at)}</Span>}
        </Flex>
        {children}
      </Stack>
    </Flex>
  );
}
