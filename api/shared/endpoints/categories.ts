import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { MAX_CATEGORIES, MAX_CATEGORY_LENGTH } from '../markets/categories.ts';
import { endpoint } from './endpoint.ts';
import { nothing, pageSize, requiredText, requiredVisibleText } from './fields.ts';
import { categorySlug, categoryView, inMarket, marketView, tagList } from './markets.ts';

export const listedCategoryView = categoryView.extend({
  absorbed: z.array(categoryView).describe('The retired categories whose markets are in this one'),
});

const reason = requiredText(MAX_LENGTH.reason);
const name = requiredVisibleText(MAX_CATEGORY_LENGTH);
const GRAPHEMES = new Intl.Segmenter('en');
const emoji = requiredText(16).refine(
  (value) =>
    [...GRAPHEMES.segment(value)].length === 1 &&
    /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u.test(value),
  'must be one emoji',
);

export const categoryEndpoints = {
  listCategories: endpoint({
    route: 'GET /api/categories',
    access: 'public',
    summary: "The categories in the host's order, each with its count of active markets",
    input: nothing,
    output: z.array(categoryView.extend({ marketCount: z.number() })),
  }),
  listTags: endpoint({
    route: 'GET /api/tags',
    access: 'public',
    summary: 'The tags of active markets, the most used first',
    input: z.object({ limit: pageSize(100) }),
    output: z.array(z.object({ tag: z.string(), marketCount: z.number() })),
  }),
  listPinned: endpoint({
    route: 'GET /api/pinned',
    access: 'public',
    summary: 'The unresolved markets that an operator has pinned, the last pinned first',
    input: nothing,
    output: z.array(marketView),
  }),
  addCategory: endpoint({
    route: 'POST /api/operator/categories',
    access: 'operator',
    summary: 'Add a category, or bring back a retired one with its markets',
    input: z.object({ slug: categorySlug, name, emoji, reason }),
    output: categoryView,
    rateLimit: 'writes',
  }),
  renameCategory: endpoint({
    route: 'PATCH /api/operator/categories/:slug',
    access: 'operator',
    summary: "Change a category's name or emoji. Its slug stays",
    input: z.object({ slug: categorySlug, name: name.optional(), emoji: emoji.optional(), reason }),
    output: categoryView,
    rateLimit: 'writes',
  }),
  retireCategory: endpoint({
    route: 'POST /api/operator/categories/:slug/retire',
    access: 'operator',
    summary: 'Stop listing a category. Its markets, and any filed under it later, show in another',
    input: z.object({ slug: categorySlug, into: categorySlug, reason }),
    output: z.array(listedCategoryView),
    rateLimit: 'writes',
  }),
  orderCategories: endpoint({
    route: 'PUT /api/operator/category-order',
    access: 'operator',
    summary: 'Put these categories first, in this order',
    input: z.object({ slugs: z.array(categorySlug).min(1).max(MAX_CATEGORIES), reason }),
    output: z.array(listedCategoryView),
    rateLimit: 'writes',
  }),
  setTags: endpoint({
    route: 'PUT /api/operator/markets/:marketId/tags',
    access: 'operator',
    summary: "Replace a market's tags",
    input: inMarket.extend({ tags: tagList, reason }),
    output: marketView,
    rateLimit: 'writes',
  }),
  pinMarket: endpoint({
    route: 'POST /api/operator/markets/:marketId/pin',
    access: 'operator',
    summary: 'Put a market first among the pinned ones, and list them',
    input: inMarket.extend({ reason }),
    output: z.array(marketView),
    rateLimit: 'writes',
  }),
  unpinMarket: endpoint({
    route: 'POST /api/operator/markets/:marketId/unpin',
    access: 'operator',
    summary: 'Take a market out of the pinned ones, and list them',
    input: inMarket.extend({ reason }),
    output: z.array(marketView),
    rateLimit: 'writes',
  }),
};
