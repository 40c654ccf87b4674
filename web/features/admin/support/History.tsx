import { Box, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { PagedList } from '../../../data/cache/paging.ts';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';

interface HistoryProps<Item> {
  list: PagedList<Item>;
  /** Such as "the notes". */
  what: string;
  empty: string;
  children: (item: Item) => ReactNode;
}

/** Rows inside a panel, newest first. */
export function History<Item>({ list, what, empty, children }: HistoryProps<Item>): ReactNode {
  return (
    <Loaded query={list} what={what} rows={2}>
      {(items) =>
        items.length === 0 ? (
          <Text py="6" textAlign="center" fontSize="sm" color="fg.muted">
            {empty}
          </Text>
        ) : (
          <>
            <Box
              as="ul"
              overflowWrap="anywhere"
              css={{ '& > li:first-of-type': { borderTopWidth: '0' } }}
            >
              {items.map(children)}
            </Box>
            <ShowMore list={list}>Show older</ShowMore>
          </>
        )
      }
    </Loaded>
  );
}
