import { Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useUser } from '../../data/session/session.ts';
import { ActionButton, removeClarificationAction } from '../community/index.ts';
import { Clarification } from './Clarification.tsx';

export function Clarifications({ market }: { market: MarketView }): ReactNode {
  const isOperator = useUser()?.role === 'operator';
  if (market.clarifications.length === 0) return null;
  return (
    <Stack as="ol" aria-label="Clarifications" gap="2">
      {market.clarifications.map((each, index) => (
        <Clarification as="li" key={index} {...each}>
          {isOperator && (
            <ActionButton mt="2" action={removeClarificationAction(market.id, each)} />
          )}
        </Clarification>
      ))}
    </Stack>
  );
}
