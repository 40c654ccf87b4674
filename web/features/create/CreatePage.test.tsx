import { cleanup } from '@testing-library/react';
import { expect, test } from 'vitest';
import { Footer } from '../../app/Footer.tsx';
import { portfolioQuery } from '../../data/queries/portfolio.ts';
import {
  aMarket,
  answer,
  aUser,
  callsTo,
  fill,
  renderUi,
  screen,
  seeText,
  toastText,
  waitFor,
} from '../../testing/render.tsx';
import { SlowScreen } from '../../testing/SlowScreen.tsx';
import { CreatePage } from './CreatePage.tsx';
import { blankDraft } from './draft.ts';
import { loadDraft, saveDraft } from './savedDraft.ts';

const field = (label: string) => screen.getByLabelText<HTMLInputElement>(label);
const button = (name: string) => screen.getByText(name, { selector: 'button' });

test('each wrong field is explained, and the first gets the focus', async () => {
  const user = renderUi(<CreatePage />);
  await user.clear(field('End date'));
  await user.type(field('End date'), '2020-01-01');
  await fill(user, field('Liquidity'), '5');
  await user.click(button('Log in to create'));
  for (const message of [
    'Ask a question.',
    'Choose a category.',
    'Say what decides the result.',
    'Name where the result will be published.',
    'The end date must be in the future.',
    'Put in at least $10.',
  ]) {
    await screen.findByText(message);
  }
  await waitFor(() => expect(document.activeElement).toBe(field('Question')));
});

test('outcomes are added by Enter and removed with their chance, and starting over can be undone', async () => {
  const user = renderUi(<CreatePage />);
  const values = (label: RegExp) =>
    screen.getAllByLabelText<HTMLInputElement>(label).map(({ value }) => value);
  await fill(user, field('Question'), 'Who\nwins?');
  await user.click(field('Multiple choice'));
  await user.click(field('Outcome 1'));
  for (const [index, name] of ['A', 'B', 'C'].entries()) {
    await user.keyboard(`${name}{Enter}`);
    await waitFor(() => expect(document.activeElement).toBe(field(`Outcome ${index + 2}`)));
  }
  await fill(user, field('Chance of outcome 3, in percent'), '40');
  await user.click(field('Remove outcome 2'));

  await user.click(button('Start over'));
  expect(field('Question').value).toBe('');
  expect(sessionStorage).toHaveLength(0);
  await user.click(button('Undo'));
  expect(field('Question').value).toBe('Who wins?');
  expect(values(/^Outcome \d/)).toEqual(['A', 'C', '']);
  expect(values(/^Chance of outcome/)).toEqual(['', '40', '']);
});

test('a draft outlasts the page, but is not shown to another account', async () => {
  const user = renderUi(<CreatePage />, { as: aUser() });
  await fill(user, field('Question'), 'Will it rain?');
  for (const [id, shown] of [
    ['another', ''],
    [aUser().id, 'Will it rain?'],
  ]) {
    cleanup();
    renderUi(<CreatePage />, { as: aUser({ id }) });
    expect(field('Question').value).toBe(shown);
  }
});

test("after Create the form stays as it was, until the market's page has loaded", async () => {
  const texts = {
    title: 'Will it rain on Friday?',
    rules: 'Yes if any rain falls.',
    source: 'The airport',
  };
  saveDraft({
    owner: aUser().id,
    draft: { ...blankDraft(), ...texts, category: 'economics', liquidity: '100' },
  });
  const zeros = {
    reserved: '0',
    positionsValue: '0',
    exitValue: '0',
    realizedPnl: '0',
    unrealizedPnl: '0',
    realizableValue: '0',
    poolsValue: '0',
    realizablePnl: '0',
  };
  const cash = () => (callsTo('POST /api/markets').length > 0 ? '0' : '100');
  answer({
    'GET /api/portfolio': () => ({ ...zeros, cash: cash() }),
    'POST /api/markets': aMarket(),
  });
  const user = renderUi(
    <SlowScreen loaded={new Promise(() => undefined)}>
      <CreatePage />
    </SlowScreen>,
    { as: aUser() },
  );
  await seeText('$100.00');
  await user.click(button('Create market'));
  await expect.poll(toastText).toMatch('Your market is open');
  await waitFor(() => expect(portfolioQuery.getData(undefined)?.cash).toBe('0'));
  await seeText('Creating...');
  expect(field('Question').value).toBe(texts.title);
  expect(document.querySelector('[aria-invalid="true"]')).toBeNull();
  expect(loadDraft(aUser().id).title).toBe('');
});

test.each([
  ['trader', 'Only operators create markets here', 0],
  ['operator', 'Ask a question', 1],
] as const)('where only operators create markets, the %s sees "%s"', (role, name, links) => {
  renderUi(
    <>
      <CreatePage />
      <Footer />
    </>,
    { as: aUser({ role }), site: { marketCreators: 'operators' } },
  );
  screen.getByRole('heading', { name });
  expect(document.querySelectorAll('a[href="/create"]')).toHaveLength(links);
});
