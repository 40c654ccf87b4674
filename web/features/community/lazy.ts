import { lazyComponent } from '../../ui/lazy.tsx';

export const AccuracyPage = lazyComponent(
  async () => (await import('./accuracy/AccuracyPage.tsx')).AccuracyPage,
);
export const LeaderboardPage = lazyComponent(
  async () => (await import('./leaderboard/LeaderboardPage.tsx')).LeaderboardPage,
);
export const ProfilePage = lazyComponent(
  async () => (await import('./profile/ProfilePage.tsx')).ProfilePage,
);
export const FollowingPage = lazyComponent(
  async () => (await import('./feed/FollowingPage.tsx')).FollowingPage,
);
export const ThreadPage = lazyComponent(
  async () => (await import('./comments/ThreadPage.tsx')).ThreadPage,
);
