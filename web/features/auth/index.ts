export { MailNotice } from './MailNotice.tsx';
