import { expect, test } from 'vitest';
import { answer, refusal, renderUi, screen, seeText } from '../../../testing/render.tsx';
import { LeaderboardPage } from './LeaderboardPage.tsx';

test('a leaderboard that cannot be read says so, and can be tried again', async () => {
  answer({ 'GET /api/leaderboard': refusal('internal', 'Broken') });
  const user = renderUi(<LeaderboardPage />, { path: '/leaderboard?period=never' });
  await seeText('Unable to load the leaderboard', await screen.findByRole('alert'));

  answer({ 'GET /api/leaderboard': { since: null, leaders: [], you: null } });
  await user.click(screen.getByRole('button', { name: 'Try again' }));
  await seeText('Nobody is ranked here yet');
  expect(screen.queryByText('Unable to load the leaderboard')).toBeNull();
  screen.getByRole('radio', { name: 'All time', checked: true });
});
