import { Box, Text, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { formatDateTime } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { UserText } from '../../ui/text/UserText.tsx';

type ClarificationProps = BoxProps & MarketView['clarifications'][number];

export function Clarification(props: ClarificationProps): ReactNode {
  const { text, createdAt, children, ...rest } = props;
  return (
    <Box px="3" py="2.5" borderRadius="control" bg="brand.subtle" {...rest}>
      <Text textStyle="label" color="brand.fg">
        Clarified by the creator · {formatDateTime(createdAt)}
      </Text>
      <UserText>
        <Linked text={text} />
      </UserText>
      {children}
    </Box>
  );
}
