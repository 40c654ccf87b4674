/** The kinds of notice that an account can turn off. */
export const OPTIONAL_NOTICE_KINDS = [
  'fill',
  'stop',
  'price_alert',
  'market',
  'proposal',
  'payout',
  'deposit',
  'withdrawal',
  'reply',
] as const;
export type OptionalNoticeKind = (typeof OPTIONAL_NOTICE_KINDS)[number];

/** `security` is about the account itself, and `operator` is for those who run Hunch. A `digest` is opted into. */
export const NOTICE_KINDS = [...OPTIONAL_NOTICE_KINDS, 'security', 'operator', 'digest'] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** Counted by kind, so that no run of fills can crowd out a warning about the account. */
export const MAX_NOTICES_PER_KIND = 100;
export const NOTICE_LIFETIME_DAYS = 90;
export const MAX_PUSH_DEVICES = 10;
export const MAX_PRICE_ALERTS = 200;

export const INBOX_PATH = '/notices';
export const STATEMENT_PATH = '/portfolio?tab=transactions';

/** What a push carries to the service worker. */
export interface PushMessage {
  /** A message replaces the one shown with the same tag, so one sent twice shows once. */
  tag: string;
  title: string;
  body: string;
  path: string;
  /** It is shown with a button that turns the digest off. */
  isDigest?: boolean;
}

/** The way that a price must move to reach an alert. */
export const ALERT_DIRECTIONS = ['above', 'below'] as const;
export type AlertDirection = (typeof ALERT_DIRECTIONS)[number];

/** What the service worker sends to a window when a notification is tapped. */
export interface OpenRequest {
  type: 'open';
  path: string;
}
