// The mail server. Features send through the outbox, which retries.
import { createTransport, type SendMailOptions } from 'nodemailer';
import addressparser from 'nodemailer/lib/addressparser';
import type { MailDelivery } from '../../shared/accounts/account-safety.ts';
import { STANDARD_LOOK } from '../../shared/venue/look.ts';
import type { Settings } from '../config/settings.ts';

const TIMEOUT_MS = 10_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/i;
const MAX_REASON_LENGTH = 200;

/** Plain text, so that nothing that a user wrote can become markup. */
export interface Message {
  /** The venue's name, if the host has given it one. */
  venueName?: string;
  to: string;
  subject: string;
  text: string;
  /** A POST to it ends such e-mails, by RFC 8058. */
  unsubscribeUrl?: string;
}

export interface SendFailure {
  /** `address`: no such mailbox. `recipient`: refused for now. `server`: any other would fail too. */
  blame: 'address' | 'recipient' | 'server';
  reason: string;
}

export interface MailServer {
  /** Answers with what went wrong, if anything. Tries with one `id` have one `Message-ID`. */
  send: (id: string, message: Message) => Promise<SendFailure | undefined>;
  /** Connects and logs in, and rejects with the cause. */
  verify: () => Promise<unknown>;
}

export function mailDeliveryOf({ smtpUrl, cluster }: Settings): MailDelivery {
  if (smtpUrl !== undefined) return 'smtp';
  return cluster === 'localnet' ? 'printed' : 'off';
}

function failureOf(error: Error & { command?: string; response?: string }): SendFailure {
  // A spam filter may quote the link that it objects to.
  const reason = error.message.replace(/#[\w-]+/g, '').slice(0, MAX_REASON_LENGTH);
  if (error.command !== 'RCPT TO') return { blame: 'server', reason };
  // Only RFC 3463's codes for a bad mailbox are final. Other 5xx replies are often a host's mistake.
  const isFinal = /^5\d\d[ -]5\.1\.(1|2|3|6|10)\b/.test(error.response ?? '');
  return { blame: isFinal ? 'address' : 'recipient', reason };
}

/** The venue's name stands beside the host's address, unless the host has put another there. */
function senderOf(mailFrom: string | undefined, venueName?: string): SendMailOptions['from'] {
  const [sender] = addressparser(mailFrom ?? '', { flatten: true });
  if (!sender || !venueName || !['', STANDARD_LOOK.name].includes(sender.name)) return mailFrom;
  return { name: venueName, address: sender.address };
}

/** Undefined if none is set up. Each call makes a connection of its own, so none needs closing. */
export function mailServerOf({ smtpUrl, mailFrom, publicUrl }: Settings): MailServer | undefined {
  if (smtpUrl === undefined) return undefined;
  // What the URL's own query says stands over these.
  const transport = createTransport({
    url: smtpUrl,
    // E-mails carry the keys to accounts, so they leave the machine encrypted or not at all.
    requireTLS: !LOOPBACK.test(new URL(smtpUrl).hostname),
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  const domain = publicUrl === undefined ? 'localhost' : new URL(publicUrl).hostname;

  return {
    verify: () => transport.verify(),
    send: (id, { venueName, to, subject, text, unsubscribeUrl }) =>
      transport
        .sendMail({
          messageId: `<${id}@${domain}>`,
          from: senderOf(mailFrom, venueName),
          // As text, an address with a comma in it would be read as two.
          to: { name: '', address: to },
          subject,
          text,
          headers: {
            'Auto-Submitted': 'auto-generated',
            ...(unsubscribeUrl && {
              // Prepared, so that it stays on one line.
              'List-Unsubscribe': { prepared: true, value: `<${unsubscribeUrl}>` },
              'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
            }),
          },
        })
        .then(() => undefined, failureOf),
  };
}
