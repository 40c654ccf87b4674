import { lazyComponent } from '../../ui/lazy.tsx';

export const HowItWorksPage = lazyComponent(
  async () => (await import('./pages/HowItWorksPage.tsx')).HowItWorksPage,
);
export const HowItWorksSheet = lazyComponent(
  async () => (await import('./pages/HowItWorksSheet.tsx')).HowItWorksSheet,
);
export const LegalPage = lazyComponent(
  async () => (await import('./pages/LegalPage.tsx')).LegalPage,
);
export const ReferencePage = lazyComponent(
  async () => (await import('./reference/ReferencePage.tsx')).ReferencePage,
);
export const LegalText = lazyComponent(
  async () => (await import('./pages/LegalText.tsx')).LegalText,
);
