/** With no mail server, practice mode prints links in its terminal and a real cluster is silent. */
export const MAIL_DELIVERIES = ['smtp', 'printed', 'off'] as const;
export type MailDelivery = (typeof MAIL_DELIVERIES)[number];
