import type { ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import { LINK_PATHS } from '#shared/accounts/account-safety';
import { UNSUBSCRIBE_PATH } from '#shared/accounts/digest';
import { INBOX_PATH } from '#shared/accounts/notices';
import {
  ConfirmEmailPage,
  ResetPage,
  SessionGate,
  SettingsPage,
  TradersOnly,
  UnsubscribePage,
  VerifyPage,
} from '../features/account/index.ts';
import { ConsolePage } from '../features/admin/index.ts';
import {
  AccuracyPage,
  FollowingPage,
  LeaderboardPage,
  ProfilePage,
  ThreadPage,
} from '../features/community/index.ts';
import { CreatePage } from '../features/create/index.ts';
import { BrowsePage, HomePage, LandingPage, WatchlistPage } from '../features/discover/index.ts';
import { MarketPage } from '../features/market/index.ts';
import { InboxPage } from '../features/notifications/index.ts';
import { PortfolioPage } from '../features/portfolio/index.ts';
import { ReservesPage } from '../features/reserves/index.ts';
import { RewardsPage } from '../features/rewards/index.ts';
import { SharedCardPage } from '../features/sharing/index.ts';
import { HowItWorksPage, LegalPage, NotFoundPage, ReferencePage } from '../features/site/index.ts';
import { BROWSE_PATH, CREATE_PATH, REFERENCE_PATH } from '../ui/paths.ts';
import { Shell } from './Shell.tsx';

export function AppRoutes(): ReactNode {
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route index element={<SessionGate trader={<HomePage />} visitor={<LandingPage />} />} />
        <Route path="/landing" element={<LandingPage />} />
        <Route path={BROWSE_PATH} element={<BrowsePage />} />
        <Route path="/market/:id" element={<MarketPage />} />
        <Route path="/market/:id/comments/:commentId" element={<ThreadPage />} />
        <Route path={CREATE_PATH} element={<CreatePage />} />
        <Route element={<TradersOnly />}>
          <Route path="/portfolio" element={<PortfolioPage />} />
          <Route path="/watchlist" element={<WatchlistPage />} />
          <Route path="/following" element={<FollowingPage />} />
          <Route path={INBOX_PATH} element={<InboxPage />} />
          <Route path="/settings/:section?" element={<SettingsPage />} />
          <Route path="/operator" element={<ConsolePage />} />
        </Route>
        <Route path={LINK_PATHS.reset} element={<ResetPage />} />
        <Route path={LINK_PATHS.verify} element={<VerifyPage />} />
        <Route path={LINK_PATHS.change} element={<ConfirmEmailPage />} />
        <Route path={UNSUBSCRIBE_PATH} element={<UnsubscribePage />} />
        <Route path="/shared/:token" element={<SharedCardPage />} />
        <Route path="/leaderboard" element={<LeaderboardPage />} />
        <Route path="/u/:handle" element={<ProfilePage />} />
        <Route path="/reserves" element={<ReservesPage />} />
        <Route path="/rewards" element={<RewardsPage />} />
        <Route path="/accuracy" element={<AccuracyPage />} />
        <Route path="/how-it-works" element={<HowItWorksPage />} />
        <Route path={REFERENCE_PATH} element={<ReferencePage />} />
        <Route path="/terms" element={<LegalPage name="terms" />} />
        <Route path="/privacy" element={<LegalPage name="privacy" />} />
        <Route path="/risk" element={<LegalPage name="risk" />} />
        <Route path="*" element={<NotFoundPage />} />
      </Route>
    </Routes>
  );
}
