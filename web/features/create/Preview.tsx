import { Box, Heading } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { MIN_OUTCOMES } from '#shared/limits';
import { findCategory, type Category } from '#shared/markets/categories';
import { fillOdds } from '#shared/markets/opening-odds';
import { toDecimal } from '#shared/money';
import type { MarketView } from '#shared/views';
import { useCategories } from '../../data/queries/categories.ts';
import { useNow } from '../../ui/hooks/useNow.ts';
import { MarketGrid } from '../discover/index.ts';
import { blankDraft } from './draft.ts';
import { readEndDate } from './endDate.ts';
import { oneLine } from './readDraft.ts';
import type { MarketForm } from './useMarketForm.ts';

const NO_CATEGORY = { slug: '', name: 'No category yet', emoji: '❔' };

/** The market as it would open. What is not typed yet reads as the form's placeholders do. */
function previewOf({ draft, parsed }: MarketForm, category: Category, now: number): MarketView {
  const named = parsed.odds.outcomes;
  const outcomes =
    named.length >= MIN_OUTCOMES
      ? named
      : fillOdds(draft.outcomes.map(() => undefined)).map((probability, row) => ({
          row,
          name: draft.outcomes[row]?.name.trim(),
          probability,
        }));
  const end = parsed.problems.endDate ? readEndDate(blankDraft()) : parsed.end;
  return {
    id: 'preview',
    title: oneLine(draft.title) || 'Your question',
    description: '',
    rules: '',
    status: 'active',
    endDate: new Date(end ?? now).toISOString(),
    createdAt: new Date(now).toISOString(),
    category,
    imageUrl: draft.image?.url ?? null,
    tags: [],
    creator: { handle: '', demo: false },
    volume: '0',
    liquidity: toDecimal(parsed.liquidity ?? 0n),
    liquidityParameter: '0',
    providerCount: 1,
    departures: [],
    feeRate: '0',
    seq: 0,
    outcomes: outcomes.map(({ row, name, probability }) => ({
      id: String(row),
      name: name || `Outcome ${row + 1}`,
      probability: toDecimal(probability),
      openingProbability: toDecimal(probability),
    })),
    resolver: 'creator',
    halted: false,
    awaitsFeed: false,
    review: null,
    hidden: false,
    version: 1,
    rulesLocked: false,
    clarifications: [],
    proposal: null,
    resolution: null,
  };
}

export function Preview({ form }: { form: MarketForm }): ReactNode {
  const now = useNow();
  const category = findCategory(useCategories(), form.draft.category) ?? NO_CATEGORY;
  return (
    <Box as="section" aria-label="Preview">
      <Heading size="sm" mb="2" color="fg.muted">
        Preview
      </Heading>
      <Box inert>
        <MarketGrid inSight={1} markets={[previewOf(form, category, now)]} titleAs="h3" />
      </Box>
    </Box>
  );
}
