export { HowItWorksPage, HowItWorksSheet, LegalPage, LegalText, ReferencePage } from './lazy.ts';
export { NotFoundPage } from './pages/NotFoundPage.tsx';
