// The console's lists of things to deal with, and what stands on their cards.
import { Box, Flex, Span, Stack } from '@chakra-ui/react';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PagedList } from '../../data/cache/paging.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { useNow } from '../../ui/hooks/useNow.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { marketPath } from '../../ui/paths.ts';
import { formatDateTime, formatTimeAgo } from '../../ui/text/format.ts';
import { UserText } from '../../ui/text/UserText.tsx';

export function Ago({ time }: { time: string }): ReactNode {
  const now = useNow();
  return (
    <time dateTime={time} title={formatDateTime(time)}>
      {formatTimeAgo(time, now)}
    </time>
  );
}

export function MarketLink({ market }: { market: { id: string; title: string } }): ReactNode {
  return (
    <AppLink
      to={marketPath(market)}
      fontWeight="semibold"
      textStyle="proportional"
      overflowWrap="anywhere"
    >
      {market.title}
    </AppLink>
  );
}

/** The small print under a title. */
export function Details({ children }: { children: ReactNode }): ReactNode {
  return (
    <Flex
      wrap="wrap"
      align="center"
      columnGap="3"
      rowGap="1"
      mt="1"
      fontSize="xs"
      textStyle="proportional"
      color="fg.muted"
      overflowWrap="anywhere"
    >
      {children}
    </Flex>
  );
}

interface StatementsProps {
  label: string;
  statements: { by: string; reason: string; createdAt: string }[];
  total: number;
}

/** What traders said in their disputes or reports. */
export function Statements({ label, statements, total }: StatementsProps): ReactNode {
  if (statements.length === 0) return null;
  return (
    <Stack
      as="ul"
      aria-label={label}
      gap="2.5"
      ps="3"
      borderStartWidth="2px"
      borderColor="warning.border"
    >
      {statements.map(({ by, reason, createdAt }) => (
        <li key={by}>
          <Box fontSize="xs" textStyle="proportional" color="fg.muted">
            <Span fontWeight="semibold">@{by}</Span> · <Ago time={createdAt} />
          </Box>
          <UserText fontSize="sm">{reason}</UserText>
        </li>
      ))}
      {total > statements.length && (
        <Box as="li" textStyle="label">
          And {(total - statements.length).toLocaleString('en-US')} more
        </Box>
      )}
    </Stack>
  );
}

interface CardProps {
  head: ReactNode;
  actions: ReactNode;
  children?: ReactNode;
}

/** One thing to deal with. On a phone its buttons come last, after what there is to read. */
export function Card({ head, actions, children }: CardProps): ReactNode {
  return (
    <Panel
      as="li"
      display="grid"
      gridTemplateColumns={{ base: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) auto' }}
      alignItems="start"
      columnGap="6"
      rowGap="3"
    >
      <div>{head}</div>
      <Stack gap="3" gridColumn="1 / -1" textStyle="sm" _empty={{ display: 'none' }}>
        {children}
      </Stack>
      <Flex
        gridArea={{ md: '1 / 2' }}
        wrap="wrap"
        gap="2"
        css={{ '& > button': { flex: '1 0 auto' } }}
      >
        {actions}
      </Flex>
    </Panel>
  );
}

/** One line, so that an empty list does not push the next out of sight. */
export function Empty({ title }: { title: string }): ReactNode {
  return (
    <Panel>
      <Flex align="center" gap="2.5" textStyle="sm" fontWeight="medium" color="fg.muted">
        <CircleCheck size={18} /> {title}
      </Flex>
    </Panel>
  );
}

interface CardsProps<Item> {
  list: PagedList<Item>;
  /** Such as "the reports". */
  what: string;
  empty: ReactNode;
  children: (item: Item) => ReactNode;
}

export function Cards<Item>({ list, what, empty, children }: CardsProps<Item>): ReactNode {
  return (
    <Loaded query={list} what={what} rows={2} rowHeight="20">
      {(items) =>
        items.length === 0 ? (
          empty
        ) : (
          <div>
            <Stack as="ul" gap="3">
              {items.map(children)}
            </Stack>
            <ShowMore list={list}>Show more</ShowMore>
          </div>
        )
      }
    </Loaded>
  );
}
