export { notificationsFeature } from './feature.ts';
export { notify, retractNotice, type NewNotice } from './inbox/notify.ts';
export { takeUnmailed } from './inbox/unmailed.ts';
export { watchInboxes } from './inbox/watch.ts';
export { followLedger } from './ledger/follow.ts';
export type { PushFetch } from './push/services.ts';
export type { NoticeRow } from './tables.ts';
