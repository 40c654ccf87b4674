import { Button, Flex, Skeleton, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { LoadFailed } from './LoadFailed.tsx';

interface Loading<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

interface LoadedProps<Data> {
  query: Loading<Data>;
  /** Such as "the order book". */
  what: string;
  rows?: number;
  rowHeight?: string;
  children: (data: Data) => ReactNode;
}

/** A query's data. Until there is some: rows of skeleton, or why it is missing. */
export function Loaded<Data>(props: LoadedProps<Data>): ReactNode {
  const { query, what, rows = 3, rowHeight = '12' } = props;
  if (query.data !== undefined) return props.children(query.data);
  if (query.error) {
    const title = `Unable to load ${what}`;
    return <LoadFailed title={title} error={query.error} onRetry={query.refetch} py="8" />;
  }
  return (
    <Stack role="status" aria-label={`Loading ${what}`} gap="2">
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} h={rowHeight} />
      ))}
    </Stack>
  );
}

interface Paging {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  isFetchNextPageError: boolean;
  fetchNextPage: () => Promise<unknown>;
}

export function ShowMore({ list, children }: { list: Paging; children: ReactNode }): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <Flex direction="column" align="center" gap="2" mt="3">
      {list.isFetchNextPageError && (
        <Text role="alert" textStyle="xs" color="fg.error">
          Unable to load more. Check your connection and try again.
        </Text>
      )}
      <Button
        size="sm"
        variant="outline"
        loading={list.isFetchingNextPage}
        loadingText={children}
        onClick={() => void list.fetchNextPage()}
      >
        {children}
      </Button>
    </Flex>
  );
}
