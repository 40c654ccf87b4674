import { lazyComponent } from '../../ui/lazy.tsx';

export const InboxPage = lazyComponent(async () => (await import('./InboxPage.tsx')).InboxPage);
export const NoticeSettings = lazyComponent(
  async () => (await import('./NoticeSettings.tsx')).NoticeSettings,
);
