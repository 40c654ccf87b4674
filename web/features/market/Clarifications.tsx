import { Box, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useUser } from '../../data/session/session.ts';
import { formatDateTime } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { UserText } from '../../ui/text/UserText.tsx';
import { ActionButton, removeClarificationAction } from '../community/index.ts';

export function Clarifications({ market }: { market: MarketView }): ReactNode {
  const isOperator = useUser()?.role === 'operator';
  if (market.clarifications.length === 0) return null;
  return (
    <Stack as="ol" aria-label="Clarifications" gap="2">
      {market.clarifications.map(({ text, createdAt }, index) => (
        <Box as="li" key={index} px="3" py="2.5" borderRadius="control" bg="brand.subtle">
          <Text textStyle="label" color="brand.fg">
            Clarified by the creator · {formatDateTime(createdAt)}
          </Text>
          <UserText>
            <Linked text={text} />
          </UserText>
          {isOperator && (
            <ActionButton
              mt="2"
              action={removeClarificationAction(market.id, { text, createdAt })}
            />
          )}
        </Box>
      ))}
    </Stack>
  );
}
