import { lazy, type ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import { LINK_PATHS } from '#shared/accounts/account-safety';
import { INBOX_PATH } from '#shared/accounts/notices';
import { SessionGate } from '../features/auth/SessionGate.tsx';
import { TradersOnly } from '../features/auth/TradersOnly.tsx';
import { BrowsePage } from '../features/home/BrowsePage.tsx';
import { HomePage } from '../features/home/HomePage.tsx';
import { WatchlistPage } from '../features/home/WatchlistPage.tsx';
import { NotFoundPage } from '../features/info/NotFoundPage.tsx';
import { LandingPage } from '../features/landing/LandingPage.tsx';
import { BROWSE_PATH, CREATE_PATH, REFERENCE_PATH } from '../ui/paths.ts';
import { Shell } from './Shell.tsx';

const MarketPage = lazy(async () => ({
  default: (await import('../features/market/index.ts')).MarketPage,
}));
const PortfolioPage = lazy(async () => ({
  default: (await import('../features/portfolio/index.ts')).PortfolioPage,
}));
const InboxPage = lazy(async () => ({
  default: (await import('../features/notices/InboxPage.tsx')).InboxPage,
}));
const CreatePage = lazy(async () => ({
  default: (await import('../features/create/CreatePage.tsx')).CreatePage,
}));
const SettingsPage = lazy(async () => ({
  default: (await import('../features/settings/SettingsPage.tsx')).SettingsPage,
}));
const ResetPage = lazy(async () => ({
  default: (await import('../features/auth/ResetPage.tsx')).ResetPage,
}));
const VerifyPage = lazy(async () => ({
  default: (await import('../features/auth/VerifyPage.tsx')).VerifyPage,
}));
const HowItWorksPage = lazy(async () => ({
  default: (await import('../features/info/HowItWorksPage.tsx')).HowItWorksPage,
}));
const LegalPage = lazy(async () => ({
  default: (await import('../features/info/LegalPage.tsx')).LegalPage,
}));
const LeaderboardPage = lazy(async () => ({
  default: (await import('../features/leaderboard/LeaderboardPage.tsx')).LeaderboardPage,
}));
const ProfilePage = lazy(async () => ({
  default: (await import('../features/leaderboard/ProfilePage.tsx')).ProfilePage,
}));
const AccuracyPage = lazy(async () => ({
  default: (await import('../features/accuracy/AccuracyPage.tsx')).AccuracyPage,
}));
const ReservesPage = lazy(async () => ({
  default: (await import('../features/reserves/ReservesPage.tsx')).ReservesPage,
}));
const ReferencePage = lazy(async () => ({
  default: (await import('../features/reference/ReferencePage.tsx')).ReferencePage,
}));
const ConsolePage = lazy(async () => ({
  default: (await import('../features/operator/ConsolePage.tsx')).ConsolePage,
}));

export function AppRoutes(): ReactNode {
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route index element={<SessionGate trader={<HomePage />} visitor={<LandingPage />} />} />
        <Route path="/landing" element={<LandingPage />} />
        <Route path={BROWSE_PATH} element={<BrowsePage />} />
        <Route path="/market/:id" element={<MarketPage />} />
        <Route path={CREATE_PATH} element={<CreatePage />} />
        <Route element={<TradersOnly />}>
          <Route path="/portfolio" element={<PortfolioPage />} />
          <Route path="/watchlist" element={<WatchlistPage />} />
          <Route path={INBOX_PATH} element={<InboxPage />} />
          <Route path="/settings/:section?" element={<SettingsPage />} />
          <Route path="/operator" element={<ConsolePage />} />
        </Route>
        <Route path={LINK_PATHS.reset} element={<ResetPage />} />
        <Route path={LINK_PATHS.verify} element={<VerifyPage />} />
        <Route path="/leaderboard" element={<LeaderboardPage />} />
        <Route path="/u/:handle" element={<ProfilePage />} />
        <Route path="/reserves" element={<ReservesPage />} />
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
