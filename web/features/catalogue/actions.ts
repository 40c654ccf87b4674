import type { ListedCategory } from '#shared/markets/categories';
import type { MarketView } from '#shared/views';
import { api } from '../../data/api/client.ts';
import { pinnedQuery } from '../../data/queries/markets.ts';
import type { Action } from '../community/index.ts';

export function pinAction({ id: marketId, title }: MarketView, isPinned: boolean): Action {
  const verb = isPinned ? 'unpin' : 'pin';
  return {
    label: isPinned ? 'Unpin' : 'Pin',
    title: isPinned ? 'Unpin this market' : 'Pin this market',
    subject: title,
    effect: isPinned
      ? 'It leaves the top of the home page, and trades as before.'
      : 'It comes first on the home page, until it is resolved or unpinned.',
    submitLabel: isPinned ? 'Unpin market' : 'Pin market',
    done: isPinned ? 'Market unpinned' : 'Market pinned',
    suggestions: [isPinned ? 'No longer news' : 'In the news'],
    async send(reason) {
      const route = `POST /api/operator/markets/:marketId/${verb}` as const;
      pinnedQuery.setData(undefined, await api.call(route, { marketId, reason }));
    },
  };
}

export function orderAction(categories: ListedCategory[], onDone: () => Promise<void>): Action {
  return {
    label: 'Save order',
    title: 'Reorder the categories',
    subject: categories.map(({ name }) => name).join(', '),
    effect: 'Every list of categories takes this order.',
    submitLabel: 'Save order',
    done: 'Order saved',
    suggestions: ['Most popular first'],
    async send(reason) {
      const slugs = categories.map(({ slug }) => slug);
      await api.call('PUT /api/operator/category-order', { slugs, reason });
      await onDone();
    },
  };
}
