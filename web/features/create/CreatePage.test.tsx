import { cleanup } from '@testing-library/react';
import { expect, test } from 'vitest';
import { Footer } from '../../app/Footer.tsx';
import { aUser, fill, renderUi, screen, waitFor } from '../../testing/render.tsx';
import { CreatePage } from './CreatePage.tsx';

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
