import { createTransport, type Transporter } from 'nodemailer';
import type { Logger } from 'pino';
import type { MailDelivery } from '../shared/account-safety.ts';
import type { Settings } from './settings.ts';

const TIMEOUT_MS = 10_000;
/** Past this many letters on their way, further ones are dropped. */
const MAX_UNSENT = 1_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/i;

/** Plain text, so that nothing that a user wrote can become markup. */
export interface Letter {
  to: string;
  subject: string;
  text: string;
  /** A page of the app, such as `/settings`. Its full address ends the letter. */
  path?: string;
  /** The address holds a token that the reader needs, so practice mode prints it if it must. */
  printable?: boolean;
}

export interface Mail {
  delivery: MailDelivery;
  /** Resolves once the mail server has taken the letter, and rejects if it will not. */
  send: (letter: Letter) => Promise<void>;
  /** Sends in the background, and logs a failure. */
  post: (letter: Letter) => void;
  /** Connects and logs in to the mail server, if there is one, and rejects with the cause. */
  verify: () => Promise<void>;
  /** Without `HUNCH_PUBLIC_URL`, links lead to where the server listens. */
  listeningAt: (url: string) => void;
  /** Waits for the letters on their way. */
  close: () => Promise<void>;
}

type MailSettings = Pick<
  Settings,
  'smtpUrl' | 'mailFrom' | 'publicUrl' | 'cluster' | 'host' | 'port'
>;

/** What the URL's own query says stands over these. */
function connect(url: string): Transporter {
  return createTransport({
    url,
    // Letters carry the keys to accounts, so they leave the machine encrypted or not at all.
    requireTLS: !LOOPBACK.test(new URL(url).hostname),
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
}

export function createMail(
  settings: MailSettings,
  log: Logger,
  print?: (line: string) => void,
): Mail {
  const { smtpUrl, mailFrom, publicUrl, cluster, host, port } = settings;
  const transport = smtpUrl === undefined ? undefined : connect(smtpUrl);
  const delivery = transport ? 'smtp' : cluster === 'localnet' ? 'printed' : 'off';
  const unsent = new Set<Promise<void>>();
  // Never a request's Host header, with which a stranger could have a token sent to their own site.
  let origin = publicUrl ?? `http://${host.includes(':') ? `[${host}]` : host}:${port}`;

  async function send({ to, subject, text, path, printable }: Letter): Promise<void> {
    const link = path === undefined ? undefined : origin + path;
    if (delivery === 'printed' && printable)
      print?.(`Mail for ${to}: ${subject}\n  ${link ?? text}`);
    await transport?.sendMail({
      from: mailFrom,
      // As text, an address with a comma in it would be read as two.
      to: { name: '', address: to },
      subject,
      text: link === undefined ? text : `${text}\n\n${link}`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
  }

  return {
    delivery,
    send,
    post(letter) {
      const attempt =
        unsent.size < MAX_UNSENT ? send(letter) : Promise.reject(new Error('Too many are waiting'));
      const sending = attempt
        .catch((error: unknown) => {
          log.warn({ err: error, subject: letter.subject }, 'A letter could not be sent');
        })
        .finally(() => unsent.delete(sending));
      unsent.add(sending);
    },
    async verify() {
      await transport?.verify();
    },
    listeningAt(url) {
      origin = publicUrl ?? url;
    },
    async close() {
      await Promise.all(unsent);
      transport?.close();
    },
  };
}
