import { lazyComponent } from '../../ui/lazy.tsx';

export const AccuracyPage = lazyComponent(
  async () => (await import('./accuracy/AccuracyPage.tsx')).AccuracyPage,
);
export const LeaderboardPage = lazyComponent(
  async () => (await import('./leaderboard/LeaderboardPage.tsx')).LeaderboardPage,
);
export const ProfilePage = lazyComponent(
  async () => (await import('./leaderboard/ProfilePage.tsx')).ProfilePage,
);
