export const DIGEST_FREQUENCIES = ['daily', 'weekly'] as const;
export type DigestFrequency = (typeof DIGEST_FREQUENCIES)[number];

export const DIGEST_CHANNELS = ['push', 'email'] as const;
export type DigestChannel = (typeof DIGEST_CHANNELS)[number];

/** In the trader's time zone. A weekly one comes on Monday. */
export const DIGEST_HOUR = 9;

/** The page that an e-mail's link leads to, with the token after a `#`. */
export const UNSUBSCRIBE_PATH = '/unsubscribe';
