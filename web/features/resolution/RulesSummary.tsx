import { Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { formatDateTime } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { UserText } from '../../ui/text/UserText.tsx';

/** What an operator rules by. Each clarification has its time, as a late one may be self-serving. */
export function RulesSummary({ market }: { market: MarketView }): ReactNode {
  return (
    <Stack
      role="group"
      aria-label="Rules"
      tabIndex={0}
      gap="1"
      maxH="10rem"
      overflowY="auto"
      flexShrink="0"
    >
      <Text textStyle="label">Rules · ends {formatDateTime(market.endDate)}</Text>
      <UserText>
        <Linked text={market.rules || 'The creator gave no rules.'} />
      </UserText>
      {market.clarifications.map(({ text, createdAt }) => (
        <UserText key={createdAt}>
          <Span color="brand.fg">Clarified {formatDateTime(createdAt)}:</Span>{' '}
          <Linked text={text} />
        </UserText>
      ))}
    </Stack>
  );
}
