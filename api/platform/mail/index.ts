export { MAIL_JOB } from './delivery.ts';
export { openOutbox, type Email, type Outbox } from './outbox.ts';
export { mailDeliveryOf, mailServerOf } from './smtp.ts';
