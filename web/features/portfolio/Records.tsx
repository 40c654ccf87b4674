// The portfolio's lists: a table on a wide screen, and cards on a phone.
import { Box, Button, chakra, Flex, Heading, Stack, Table } from '@chakra-ui/react';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { useIsPhone } from '../../ui/hooks/useIsPhone.ts';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { marketPath } from '../../ui/paths.ts';
import { formatCount } from '../../ui/text/format.ts';
import type { Sort, SortKey } from './sorting.ts';

export interface Column<Row> {
  name: string;
  cell: (row: Row) => ReactNode;
  /** Words rather than a figure: left-aligned, and at the head of a card. */
  isText?: boolean;
  /** Stands in a card's head, without its name. */
  isAside?: boolean;
  sortKey?: SortKey;
}

export interface Sorting {
  sort: Sort;
  onSort: (key: SortKey) => void;
}

interface RecordsProps<Row> {
  title: string;
  rows: Row[];
  columns: Column<Row>[];
  actions?: (row: Row) => ReactNode;
  sorting?: Sorting;
  /** Stands beside the title on a phone. */
  toolbar?: ReactNode;
  /** Replaces the card that the columns would make. */
  card?: (row: Row) => ReactNode;
  /** Makes a phone's list one panel of these items, in place of cards. */
  phoneRow?: (row: Row) => ReactNode;
  /** The rows already come a page at a time. */
  isPaged?: boolean;
  empty: ReactNode;
}

/** More rows than this would be redrawn too slowly at every change of price. */
const ROWS_AT_A_TIME = 100;

export function SortArrow({ sort, sortKey }: { sort: Sort; sortKey: SortKey }): ReactNode {
  if (sort.key !== sortKey) return <ChevronsUpDown size={12} />;
  return sort.direction === 'descending' ? <ArrowDown size={12} /> : <ArrowUp size={12} />;
}

export function MarketLink({ id, title }: { id: string; title: string }): ReactNode {
  return (
    <AppLink
      to={marketPath({ id })}
      title={title}
      lineClamp={2}
      fontWeight="medium"
      textStyle="proportional"
      overflowWrap="anywhere"
    >
      {title}
    </AppLink>
  );
}

function Header<Row>({ column, sorting }: { column: Column<Row>; sorting?: Sorting }): ReactNode {
  const { name, sortKey } = column;
  const isSorted = sorting !== undefined && sorting.sort.key === sortKey;
  return (
    <Table.ColumnHeader
      textAlign={column.isText ? 'start' : 'end'}
      aria-sort={isSorted ? sorting.sort.direction : undefined}
    >
      {sorting && sortKey ? (
        <chakra.button
          type="button"
          display="inline-flex"
          alignItems="center"
          gap="1"
          h="6"
          borderRadius="sm"
          cursor="pointer"
          color={isSorted ? 'fg' : undefined}
          _hover={{ color: 'fg' }}
          onClick={() => sorting.onSort(sortKey)}
        >
          {name} <SortArrow sort={sorting.sort} sortKey={sortKey} />
        </chakra.button>
      ) : (
        name
      )}
    </Table.ColumnHeader>
  );
}

function RecordTable<Row extends { id: string }>(props: RecordsProps<Row>): ReactNode {
  const { title, rows, columns, actions, sorting } = props;
  return (
    <Panel p="0" overflowX="auto">
      <Table.Root
        aria-label={title}
        interactive
        textStyle={{ base: 'xs', lg: 'sm' }}
        css={{ '& :is(th, td)': { px: { base: '1.5', lg: '4' } } }}
      >
        <Table.Header>
          <Table.Row>
            {columns.map((column) => (
              <Header key={column.name} column={column} sorting={sorting} />
            ))}
            {actions && (
              <Table.ColumnHeader w="1">
                <Box srOnly>Actions</Box>
              </Table.ColumnHeader>
            )}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {rows.map((row) => (
            <Table.Row key={row.id}>
              {columns.map(({ name, cell, isText }, index) => (
                <Table.Cell
                  key={name}
                  css={
                    isText
                      ? { maxW: index === 0 ? 'sm' : { base: '28', lg: '48' }, minW: '24' }
                      : { textAlign: 'end', whiteSpace: 'nowrap' }
                  }
                >
                  {cell(row)}
                </Table.Cell>
              ))}
              {actions && <Table.Cell>{actions(row)}</Table.Cell>}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Panel>
  );
}

function cardOf<Row>(row: Row, { columns, actions }: RecordsProps<Row>): ReactNode {
  const [first, ...head] = columns.filter(({ isText, isAside }) => isText ?? isAside);
  const figures = columns.filter((column) => column !== first && !head.includes(column));
  return (
    <>
      {first?.cell(row)}
      <Flex align="center" justify="space-between" gap="3" mt="2">
        {head.map(({ name, cell, isAside }) => (
          <Box key={name} minW="0" css={isAside ? { flexShrink: 0, textStyle: 'label' } : {}}>
            {cell(row)}
          </Box>
        ))}
        {actions?.(row)}
      </Flex>
      <Flex as="dl" wrap="wrap" gap="3" mt="3" pt="3" borderTopWidth="1px" textStyle="sm">
        {figures.map(({ name, cell }) => (
          <Figure key={name} label={name} flex="0 0 calc((100% - 1.5rem) / 3 - 0.1px)">
            {cell(row)}
          </Figure>
        ))}
      </Flex>
    </>
  );
}

function RecordCards<Row extends { id: string }>(props: RecordsProps<Row>): ReactNode {
  const { title, rows, card, phoneRow } = props;
  if (phoneRow) {
    return (
      <Panel as="ul" aria-label={title} p="0">
        {rows.map(phoneRow)}
      </Panel>
    );
  }
  return (
    <Stack as="ul" aria-label={title} gap="2">
      {rows.map((row) => (
        <Panel key={row.id} as="li" p="3.5">
          {card ? card(row) : cardOf(row, props)}
        </Panel>
      ))}
    </Stack>
  );
}

export function Records<Row extends { id: string }>(props: RecordsProps<Row>): ReactNode {
  const { title, rows } = props;
  const [count, setCount] = useState(props.isPaged ? Infinity : ROWS_AT_A_TIME);
  const isPhone = useIsPhone();
  const shown = { ...props, rows: rows.slice(0, count) };
  return (
    <>
      <Flex wrap="wrap" align="center" justify="space-between" minH="touch" mb={{ md: '1' }}>
        <Heading size="md">{`${title} (${formatCount(rows.length)})`}</Heading>
        {rows.length > 0 && isPhone && props.toolbar}
      </Flex>
      {rows.length === 0 && <Panel>{props.empty}</Panel>}
      {rows.length > 0 && (isPhone ? <RecordCards {...shown} /> : <RecordTable {...shown} />)}
      {rows.length > count && (
        <Button
          display="flex"
          mx="auto"
          mt="3"
          size="sm"
          variant="outline"
          onClick={() => setCount(count + ROWS_AT_A_TIME)}
        >
          Show more
        </Button>
      )}
    </>
  );
}
