import { Button, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { FIELD_NAMES } from '#shared/markets/changes';
import { markAsRead, wordingOf, type ReadWording } from '../../../data/queries/wording.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { wordingText } from '../../../ui/market/wordingText.ts';

/** The new wording, which a trader has to pass before the form sends anything. */
export function MarketChanged({ unread }: Pick<ReadWording, 'unread'>): ReactNode {
  if (!unread) return null;
  const { market, fields } = unread;
  const action = (
    <Button size="sm" variant="outline" onClick={() => markAsRead(market)}>
      I have read it
    </Button>
  );
  return (
    <Notice status="warning" urgent title="This market has changed" action={action}>
      {fields.map((field) => (
        <Span key={field} display="block" mt="1" whiteSpace="pre-wrap">
          <Span fontWeight="semibold">New {FIELD_NAMES[field]}:</Span>{' '}
          {field === 'images'
            ? 'Check which outcome each one shows.'
            : wordingText(field, wordingOf(market, field))}
        </Span>
      ))}
    </Notice>
  );
}
