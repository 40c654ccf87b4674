import { lazyComponent } from '../../ui/lazy.tsx';

export const AuthSheet = lazyComponent(
  async () => (await import('./auth/AuthSheet.tsx')).AuthSheet,
);
export const PasskeyOffer = lazyComponent(
  async () => (await import('./passkeys/PasskeyOffer.tsx')).PasskeyOffer,
);
export const ResetPage = lazyComponent(
  async () => (await import('./auth/ResetPage.tsx')).ResetPage,
);
export const UnsubscribePage = lazyComponent(
  async () => (await import('./auth/UnsubscribePage.tsx')).UnsubscribePage,
);
export const VerifyPage = lazyComponent(
  async () => (await import('./auth/VerifyPage.tsx')).VerifyPage,
);
export const SettingsPage = lazyComponent(
  async () => (await import('./settings/SettingsPage.tsx')).SettingsPage,
);
export const ConfirmEmailPage = lazyComponent(
  async () => (await import('./auth/ConfirmEmailPage.tsx')).ConfirmEmailPage,
);
