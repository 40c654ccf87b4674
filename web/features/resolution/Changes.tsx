import { Box, Heading, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { FIELD_NAMES } from '#shared/markets/changes';
import type { MarketChangeView, MarketView } from '#shared/views';
import { usePagedData } from '../../data/cache/useData.ts';
import { changesQuery } from '../../data/queries/wording.ts';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { useCategories } from '../../data/queries/categories.ts';
import { wordingText } from '../../ui/market/wordingText.ts';
import { UserText } from '../../ui/text/UserText.tsx';
import { Step } from './Step.tsx';

function titleOf({ role, author, field, to }: MarketChangeView): string {
  const person = role === 'operator' ? 'Operator' : 'Creator';
  const who = role === 'feed' ? 'The scores feed' : `${person} @${author ?? ''}`;
  if (field === 'outcomes') return `${who} added an outcome`;
  if (field !== 'clarification') return `${who} changed the ${FIELD_NAMES[field]}`;
  return `${who} ${to === null ? 'removed' : 'added'} a clarification`;
}

/** No link in it can be followed, since an operator may have removed it for that link. */
function Line({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <UserText>
      <Span color="fg.muted">{label}:</Span> {text}
    </UserText>
  );
}

function Change({ change }: { change: MarketChangeView }): ReactNode {
  const { field, from, to, reason, createdAt } = change;
  const categories = useCategories();
  return (
    <Step title={titleOf(change)} at={createdAt}>
      {/* A clarification that stands is shown with the rules. */}
      {(from !== null || field === 'outcomes' || field === 'images') && (
        <Stack gap="1" px="3" py="2" borderWidth="1px" borderRadius="control" bg="bg.panel">
          {from !== null && <Line label="Was" text={wordingText(field, from, categories)} />}
          {to !== null && (
            <Line
              label={field === 'images' ? 'Picture' : from === null ? 'New' : 'Now'}
              text={wordingText(field, to, categories)}
            />
          )}
          {reason !== null && <Line label="Reason" text={reason} />}
        </Stack>
      )}
    </Step>
  );
}

/** The part of a market's timeline that comes before its result, oldest first. */
export function ChangeSteps({ market }: { market: MarketView }): ReactNode {
  const list = usePagedData(changesQuery, { marketId: market.id });
  return (
    <>
      <Box as="li" pb="4" _empty={{ display: 'none' }}>
        <ShowMore list={list}>Show earlier changes</ShowMore>
      </Box>
      {list.data?.toReversed().map((change) => (
        <Change key={change.id} change={change} />
      ))}
    </>
  );
}

export function Changes({ market }: { market: MarketView }): ReactNode {
  const list = usePagedData(changesQuery, { marketId: market.id });
  return (
    <Stack gap="2">
      <Heading size="sm">Changes</Heading>
      <Loaded query={list} what="the changes" rows={1} rowHeight="5">
        {(changes) =>
          changes.length === 0 ? (
            <Text color="fg.muted">None on record.</Text>
          ) : (
            <Box as="ol" aria-label="Changes" fontVariantNumeric="normal">
              <ChangeSteps market={market} />
            </Box>
          )
        }
      </Loaded>
    </Stack>
  );
}
