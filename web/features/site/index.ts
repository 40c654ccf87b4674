export { HowItWorksPage, HowItWorksSheet, LegalPage, ReferencePage } from './lazy.ts';
export { NotFoundPage } from './pages/NotFoundPage.tsx';
