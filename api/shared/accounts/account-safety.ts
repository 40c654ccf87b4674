/** With no mail server, practice mode prints links in its terminal and a real cluster is silent. */
export const MAIL_DELIVERIES = ['smtp', 'printed', 'off'] as const;
export type MailDelivery = (typeof MAIL_DELIVERIES)[number];

/** The pages that links in mail open. The token follows a `#`, which browsers send to nobody. */
export const LINK_PATHS = {
  reset: '/reset-password',
  verify: '/verify-email',
  change: '/confirm-email',
} as const;
export type LinkPurpose = keyof typeof LINK_PATHS;

export const LINK_LIFETIME_MINUTES = { reset: 30, verify: 24 * 60, change: 24 * 60 } as const;

export const APP_CODE_LENGTH = 6;
export const RECOVERY_CODE_LENGTH = 16;
/** Crockford's base 32, which has no two characters that look alike. */
export const RECOVERY_ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Forgives spaces, dashes, capitals, and a letter typed for the digit that it resembles. */
export function normaliseCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Pd}\p{Cf}]/gu, '')
    .replace(/o/g, '0')
    .replace(/[il]/g, '1');
}

export function codeProblem(typed: string): string | undefined {
  const code = normaliseCode(typed);
  if (code === '') return 'Code is required';
  const isFromApp = code.length === APP_CODE_LENGTH && /^\d+$/.test(code);
  if (isFromApp || code.length === RECOVERY_CODE_LENGTH) return undefined;
  return `Enter the ${APP_CODE_LENGTH} digits from your app, or a whole recovery code`;
}
