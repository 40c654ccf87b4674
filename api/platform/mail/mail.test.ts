import { expect, test } from 'vitest';
import { SMTP_PASSWORD, useMailbox } from '../../testing/mailbox.ts';
import { scratchDatabase } from '../../testing/scratch.ts';
import { readSettings, type Environment } from '../config/settings.ts';
import { cipherFor } from '../encryption.ts';
import { createLog } from '../log.ts';
import { openOutbox, type Email } from './index.ts';

const DEVNET = {
  SOLANA_CLUSTER: 'devnet',
  HUNCH_TREASURY_KEY_FILE: 'key.json',
  HUNCH_SESSION_SECRET: 'k'.repeat(32),
};
const EMAIL: Email = {
  to: 'ann@example.com',
  subject: 'Reset your password',
  text: 'Open this:',
  path: '/reset#token',
  priority: 'link',
};

const mailbox = useMailbox();

async function open(env: Environment) {
  const settings = readSettings(env);
  const printed: string[] = [];
  const logged: string[] = [];
  const log = createLog(settings, { write: (line) => logged.push(line) });
  const { db } = await scratchDatabase();
  const cipher = cipherFor('mail outbox', {
    treasury: { secretKey: new Uint8Array(64) },
    formerTreasuries: [],
  });
  const mail = openOutbox(settings, { db, log, cipher, now: Date.now }, (line) =>
    printed.push(line),
  );
  mail.listeningAt('http://127.0.0.1:4000');

  async function send(email: Email) {
    await mail.post(email);
    for (const job of mail.jobs) await job.run(new AbortController().signal);
  }
  return { mail, send, log, printed, logged };
}

test('an e-mail goes by SMTP, with a link to the public address, and is not printed', async () => {
  const { mail, send, printed } = await open({
    ...mailbox.env,
    HUNCH_PUBLIC_URL: 'https://hunch.example',
  });
  await send(EMAIL);

  const email = await mailbox.take(EMAIL.to, /Reset/);
  expect(email.from).toBe('hello@hunch.example');
  expect(email.link?.href).toBe('https://hunch.example/reset#token');
  expect([mail.delivery, printed]).toEqual(['smtp', []]);
});

test('an address with a comma in it is one recipient', async () => {
  await (await open(mailbox.env)).send({ ...EMAIL, to: 'ann,bob@example.com' });
  expect(mailbox.unread.pop()?.recipients).toEqual(['"ann,bob"@example.com']);
});

test('with no server, practice mode prints a link at any log level, and devnet never', async () => {
  const practice = await open({ HUNCH_LOG_LEVEL: 'silent' });
  const devnet = await open({ ...DEVNET, HUNCH_LOG_LEVEL: 'trace' });
  await Promise.all([practice.send(EMAIL), devnet.send(EMAIL)]);

  expect(practice.mail.delivery).toBe('printed');
  expect(practice.printed.join()).toContain('http://127.0.0.1:4000/reset#token');
  expect([devnet.mail.delivery, devnet.printed, devnet.logged]).toEqual(['off', [], []]);
});

test('a server that refuses Hunch is asked about only a few, and no log holds the password', async () => {
  const HUNCH_SMTP_URL = mailbox.env.HUNCH_SMTP_URL.replace('@127', '2@127');
  const { mail, send, log, logged } = await open({ ...mailbox.env, HUNCH_SMTP_URL });
  await Promise.all(Array.from({ length: 20 }, () => mail.post(EMAIL)));
  await send(EMAIL);
  expect(logged).toHaveLength(4);
  expect((await mail.outage())?.reason).toContain('Wrong password');

  log.error(HUNCH_SMTP_URL);
  for (const secret of ['#token', SMTP_PASSWORD, encodeURIComponent(SMTP_PASSWORD)]) {
    expect(logged.join()).not.toContain(secret);
  }
});

test('a refusal that quotes the link is kept and logged without its token', async () => {
  const { mail, send, logged } = await open(mailbox.env);
  mailbox.refusal = '554 5.7.1 Blocked: http://127.0.0.1:4000/reset#token';
  await send(EMAIL);
  mailbox.refusal = undefined;
  for (const told of [logged.join(), (await mail.outage())?.reason]) {
    expect(told).toContain('Blocked');
    expect(told).not.toContain('token');
  }
});

test.each([
  [{ HUNCH_SMTP_URL: 'https://ann:hidden@x' }, 'HUNCH_SMTP_URL is set, but it must be an smtp://'],
  [{ HUNCH_SMTP_URL: 'smtp://127.0.0.1' }, 'HUNCH_MAIL_FROM is not set'],
  [{ HUNCH_MAIL_FROM: 'Hunch' }, 'HUNCH_MAIL_FROM is "Hunch", but it must be an address'],
  [{ ...DEVNET, HUNCH_SMTP_URL: 'smtp://127.0.0.1' }, 'HUNCH_PUBLIC_URL is not set'],
])('%j is refused', (env, problem) => {
  expect(() => readSettings(env)).toThrow(problem);
});
