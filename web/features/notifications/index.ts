export { AlertButton } from './AlertButton.tsx';
export { InboxPage, NoticeSettings } from './lazy.ts';
