import { Button, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatDateTime } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { UserText } from '../../ui/text/UserText.tsx';
import { Clarification } from './Clarification.tsx';

/** Longer rules are folded, or they would push the order book screens away. */
const FOLDED = { characters: 600, lines: 8 };

/** What a trader should read before betting: the market's own rules, and how they were clarified. */
export function RulesPanel({ market }: { market: MarketView }): ReactNode {
  const { rules, clarifications, endDate } = market;
  const [isWhole, setWhole] = useState(false);
  const isLong = rules.length > FOLDED.characters || rules.split('\n').length > FOLDED.lines;
  const earlier = clarifications.length - 1;
  const more = [
    isLong && 'the whole rules',
    earlier > 0 && `${earlier} earlier clarification${earlier > 1 ? 's' : ''}`,
  ].filter(Boolean);
  return (
    <Panel
      as="section"
      aria-label="Rules"
      title="Rules"
      action={<Text textStyle="label">Ends {formatDateTime(endDate)}</Text>}
    >
      <Stack gap="3" fontSize="sm">
        {rules ? (
          <UserText lineClamp={isLong && !isWhole ? FOLDED.lines : undefined}>
            <Linked text={rules} />
          </UserText>
        ) : (
          <Text color="fg.muted">The creator gave no rules beyond the question.</Text>
        )}
        {clarifications.slice(isWhole ? 0 : -1).map((each, index) => (
          <Clarification key={index} {...each} />
        ))}
        {more.length > 0 && (
          <Button variant="ghost" size="sm" whiteSpace="normal" onClick={() => setWhole(!isWhole)}>
            {isWhole ? 'Show less' : `Show ${more.join(' and ')}`}
          </Button>
        )}
      </Stack>
    </Panel>
  );
}
