import { Span, type StackProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomeLabel } from '#shared/markets/outcomes';
import type { PoolView } from '#shared/views';
import { Fact, Facts } from '../layout/Facts.tsx';
import { formatDollars } from '../text/format.ts';

/** What a provision would return in each result, if nobody traded again. */
export function WorthByResult({
  provision,
  ...rest
}: StackProps & { provision: PoolView }): ReactNode {
  const { outcomes } = provision;
  return (
    <Facts gap="1" {...rest}>
      {outcomes.map((outcome) => (
        <Fact
          key={outcome.id}
          label={
            <Span overflowWrap="anywhere">
              If {outcomeLabel(outcome, 'yes', outcomes.length)} wins
            </Span>
          }
        >
          {formatDollars(outcome.value)}
        </Fact>
      ))}
    </Facts>
  );
}
