import { Button, Flex, IconButton, Span, Stack } from '@chakra-ui/react';
import { Archive, ArrowDown, ArrowUp, Pencil, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MAX_CATEGORIES, type Category, type ListedCategory } from '#shared/markets/categories';
import { MAX_PINNED } from '#shared/markets/tags';
import { useData } from '../../../data/cache/useData.ts';
import { readCategoriesAgain, useCategories } from '../../../data/queries/categories.ts';
import { categoriesQuery, pinnedQuery } from '../../../data/queries/markets.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatCount } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ActionButton } from '../../community/index.ts';
import { orderAction, pinAction } from '../actions.ts';
import { CategorySheet, type CategoryTask } from './sheets.tsx';

interface ListProps {
  begin: (task: CategoryTask) => void;
}

function Name({ category }: { category: Category }): ReactNode {
  return (
    <Span overflowWrap="anywhere">
      <span aria-hidden>{category.emoji}</span> {category.name}
    </Span>
  );
}

/** One that was added since the order was chosen comes last. */
function inOrder(categories: ListedCategory[], slugs: string[]): ListedCategory[] {
  const chosen = slugs.flatMap((slug) => categories.filter((category) => category.slug === slug));
  return [...new Set([...chosen, ...categories])];
}

function Listed({ begin }: ListProps): ReactNode {
  const saved = useCategories();
  const counts = useData(categoriesQuery).data;
  const [order, setOrder] = useState<string[]>([]);
  const categories = inOrder(saved, order);
  const slugs = categories.map(({ slug }) => slug);

  const tool = (
    label: string,
    icon: ReactNode,
    onClick: () => void,
    disabled = false,
  ): ReactNode => (
    <IconButton
      size="sm"
      variant="ghost"
      aria-label={label}
      title={label}
      {...{ onClick, disabled }}
    >
      {icon}
    </IconButton>
  );
  function move(slug: string, to: number): void {
    setOrder(slugs.filter((other) => other !== slug).toSpliced(to, 0, slug));
  }
  async function saveOrder(): Promise<void> {
    await readCategoriesAgain();
    setOrder([]);
  }

  const add = (
    <Button
      size="sm"
      disabled={saved.length >= MAX_CATEGORIES}
      onClick={() => begin({ kind: 'add' })}
    >
      <Plus /> Add category
    </Button>
  );
  return (
    <Panel as="section" aria-label="Categories" title="Categories" action={add}>
      <Prose>Traders browse by these, in this order. You can list up to {MAX_CATEGORIES}.</Prose>
      <Rows aria-label="Listed categories">
        {categories.map((category, index) => {
          const { slug, name } = category;
          const count = counts?.find((counted) => counted.slug === slug)?.marketCount;
          const detail = count === undefined ? slug : `${slug} · ${formatCount(count)} open`;
          return (
            <Row key={slug} name={<Name category={category} />} detail={detail}>
              <Flex me="-2">
                {tool(`Move ${name} up`, <ArrowUp />, () => move(slug, index - 1), index === 0)}
                {tool(
                  `Move ${name} down`,
                  <ArrowDown />,
                  () => move(slug, index + 1),
                  slug === slugs.at(-1),
                )}
                {tool(`Edit ${name}`, <Pencil />, () => begin({ kind: 'edit', category }))}
                {tool(
                  `Retire ${name}`,
                  <Archive />,
                  () => begin({ kind: 'retire', category }),
                  saved.length === 1,
                )}
              </Flex>
            </Row>
          );
        })}
      </Rows>
      {categories.some((category, index) => category !== saved[index]) && (
        <Flex justify="end" gap="2" mt="3" pt="3" borderTopWidth="1px">
          <Button size="sm" variant="ghost" onClick={() => setOrder([])}>
            Undo
          </Button>
          <ActionButton action={orderAction(categories, saveOrder)} variant="solid" />
        </Flex>
      )}
    </Panel>
  );
}

function Retired({ begin }: ListProps): ReactNode {
  const retired = useCategories().flatMap((heir) =>
    heir.absorbed.map((category) => ({ category, heir })),
  );
  if (retired.length === 0) return null;
  return (
    <Panel as="section" aria-label="Retired" title="Retired">
      <Rows>
        {retired.map(({ category, heir }) => (
          <Row
            key={category.slug}
            name={<Name category={category} />}
            detail={`Its markets show in ${heir.name}`}
          >
            <Button
              size="sm"
              variant="outline"
              aria-label={`Bring back ${category.name}`}
              onClick={() => begin({ kind: 'restore', category })}
            >
              Bring back
            </Button>
          </Row>
        ))}
      </Rows>
    </Panel>
  );
}

function Pinned(): ReactNode {
  return (
    <Panel as="section" aria-label="Pinned markets" title="Pinned markets">
      <Prose>
        Up to {MAX_PINNED} lead the home page, the last pinned first. Pin or tag a market on its own
        page.
      </Prose>
      <Loaded query={useData(pinnedQuery)} what="the pinned markets" rows={1}>
        {(markets) =>
          markets.length > 0 && (
            <Rows>
              {markets.map((market) => (
                <Row
                  key={market.id}
                  name={
                    <AppLink to={marketPath(market)} py="0.5" overflowWrap="anywhere">
                      {market.title}
                    </AppLink>
                  }
                >
                  <ActionButton
                    action={pinAction(market, true)}
                    aria-label={`Unpin ${market.title}`}
                  />
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Panel>
  );
}

export function CategoriesConsole(): ReactNode {
  const [task, begin] = useState<CategoryTask>();
  return (
    <Stack gap="4">
      <Listed begin={begin} />
      <Retired begin={begin} />
      <Pinned />
      {task && <CategorySheet task={task} onClose={() => begin(undefined)} />}
    </Stack>
  );
}
