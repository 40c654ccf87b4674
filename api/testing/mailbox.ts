// A real SMTP server on loopback, which keeps what it is sent.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';

export const SMTP_PASSWORD = 'p@ss/word of the mailbox';

export interface Received {
  /** As the envelope names them. */
  recipients: string[];
  from: string | undefined;
  senderName: string | undefined;
  subject: string;
  text: string;
  /** By their names in lower case. */
  headers: Record<string, string>;
  link: URL | undefined;
}

export class Mailbox {
  readonly unread: Received[] = [];
  /** Filled in once the server listens. */
  readonly env = { HUNCH_SMTP_URL: '', HUNCH_MAIL_FROM: 'Hunch <hello@hunch.example>' };

  /** While it is set, the reply to every recipient, such as `451 4.3.0 Try again later`. */
  refusal: string | undefined;
  private paused = Promise.resolve();

  private readonly server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth({ username, password }, _session, done) {
      if (password === SMTP_PASSWORD) done(null, { user: username });
      else done(new Error('Wrong password'));
    },
    onRcptTo: (_address, _session, done) => {
      if (this.refusal === undefined) return void this.paused.then(() => done());
      const responseCode = Number(this.refusal.slice(0, 3));
      done(Object.assign(new Error(this.refusal.slice(4)), { responseCode }));
    },
    onData: (stream, { envelope }, done) => {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      buffer(stream)
        .then((bytes) => this.keep(recipients, bytes))
        .then(() => done(), done);
    },
  });

  private async keep(recipients: string[], bytes: Buffer): Promise<void> {
    const { from, subject = '', text = '', ...parsed } = await PostalMime.parse(bytes);
    const headers = Object.fromEntries(parsed.headers.map(({ key, value }) => [key, value]));
    const address = /^https?:\/\/\S+/m.exec(text)?.[0];
    const link = address === undefined ? undefined : new URL(address);
    this.unread.push({
      headers,
      recipients,
      from: from?.address,
      senderName: from?.name,
      subject,
      text,
      link,
    });
  }

  async start(): Promise<void> {
    const listener = this.server.listen(0, '127.0.0.1');
    await once(listener, 'listening');
    const { port } = listener.address() as AddressInfo;
    const password = encodeURIComponent(SMTP_PASSWORD);
    this.env.HUNCH_SMTP_URL = `smtp://hunch:${password}@127.0.0.1:${port}`;
  }

  /** Keeps every sender waiting, until the function that it returns is called. */
  pause(): () => void {
    let resume!: () => void;
    this.paused = new Promise((resolve) => (resume = resolve));
    return resume;
  }

  stop(): Promise<void> {
    return new Promise((resolve) => this.server.close(() => resolve()));
  }

  /** Waits for the oldest unread e-mail to this address with such a subject. */
  take(to: string, subject: RegExp): Promise<Received> {
    const isIt = (email: Received) => email.recipients.includes(to) && subject.test(email.subject);
    return vi.waitFor(
      () => {
        const index = this.unread.findIndex(isIt);
        if (index < 0) throw new Error(`No e-mail to ${to} matches ${String(subject)}`);
        return this.unread.splice(index, 1)[0]!;
      },
      { timeout: 15_000, interval: 10 },
    );
  }
}

/** Call it before `useHunch`, and give that the mailbox's `env`. */
export function useMailbox(): Mailbox {
  const mailbox = new Mailbox();
  beforeAll(() => mailbox.start());
  afterAll(() => mailbox.stop());
  return mailbox;
}

/** A mailbox for this test alone. */
export async function ownMailbox(): Promise<Mailbox> {
  const mailbox = new Mailbox();
  await mailbox.start();
  onTestFinished(() => mailbox.stop());
  return mailbox;
}
