import { expect, test } from 'vitest';
import { aMarket, answer, aUser, fill, renderUi, screen } from '../../testing/render.tsx';
import { Markets } from './Markets.tsx';

test('the search finds a hidden market, and offers to show it again', async () => {
  answer({ 'GET /api/operator/markets': [aMarket({ hidden: true })] });
  const user = renderUi(<Markets />, { as: aUser({ role: 'operator' }) });
  await fill(user, await screen.findByLabelText('Find any market'), 'ferry');
  expect((await screen.findByText('Unhide')).tagName).toBe('BUTTON');
});
