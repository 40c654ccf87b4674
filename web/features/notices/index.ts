import { lazy } from 'react';

export { AlertButton } from './AlertButton.tsx';

/** Apart, so that a market's page does not load it with the button. */
export const NoticeSettings = lazy(async () => ({
  default: (await import('./NoticeSettings.tsx')).NoticeSettings,
}));
