import { expect, test } from 'vitest';
import {
  aMarket,
  answer,
  aUser,
  callsTo,
  fill,
  inDays,
  renderUi,
  screen,
  seeText,
  waitFor,
} from '../../testing/render.tsx';
import { Details } from './Details.tsx';
import { MarketInfo } from './MarketInfo.tsx';

const AMEND = 'PATCH /api/markets/:marketId';

test('an operator amends with a reason, and sends only what was changed', async () => {
  const market = aMarket();
  answer({ [AMEND]: market });
  const user = renderUi(<MarketInfo market={market} />, { as: aUser({ role: 'operator' }) });
  await user.click(await screen.findByText('Amend'));
  await fill(user, await screen.findByLabelText('Question'), 'Will it sail?');
  await user.click(screen.getByText('Publish amendment'));
  await seeText(/Give a reason\./);

  await fill(user, screen.getByLabelText('Reason'), 'A typo');
  await user.click(screen.getByText('Publish amendment'));
  const sent = { marketId: market.id, title: 'Will it sail?', reason: 'A typo' };
  await waitFor(() => expect(callsTo(AMEND)).toEqual([sent]));
});

test('the rules list each change, with its author and reason', async () => {
  const change = { id: 'c', field: 'title', from: 'Sale?', to: 'Sail?', version: 2 } as const;
  const by = { role: 'operator', author: 'olga', reason: 'A typo' } as const;
  answer({ 'GET /api/markets/:marketId/changes': [{ ...change, ...by, createdAt: inDays(-1) }] });
  const user = renderUi(<Details market={aMarket()} />);
  await user.click(await screen.findByRole('tab', { name: 'Rules' }));
  expect((await screen.findByRole('list', { name: 'Changes' })).textContent).toMatch(
    /Operator @olga changed the question.*Was: Sale\?Now: Sail\?Reason: A typo/,
  );
});

test('an operator removes a clarification, with a reason', async () => {
  const createdAt = inDays(-1);
  const market = aMarket({ clarifications: [{ text: 'Yes means No.', createdAt }] });
  const user = renderUi(<Details market={market} />, { as: aUser({ role: 'operator' }) });
  await user.click(await screen.findByRole('tab', { name: 'Rules' }));
  await user.click(await screen.findByText('Remove'));
  await fill(user, await screen.findByLabelText('Reason'), 'Reversed');
  await user.click(screen.getByText('Remove clarification'));
  const sent = () => callsTo('POST /api/operator/markets/:marketId/remove-clarification');
  await waitFor(() => expect(sent()).toMatchObject([{ createdAt, reason: 'Reversed' }]));
});
