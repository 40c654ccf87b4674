import { expect, test } from 'vitest';
import { SMTP_PASSWORD, useMailbox } from '../testing/mailbox.ts';
import { createLog } from './log.ts';
import { createMail } from './mail.ts';
import { readSettings, type Environment } from './settings.ts';

const DEVNET = {
  SOLANA_CLUSTER: 'devnet',
  HUNCH_TREASURY_KEY_FILE: 'key.json',
  HUNCH_SESSION_SECRET: 'k'.repeat(32),
};
const LETTER = {
  to: 'ann@example.com',
  subject: 'Reset your password',
  text: 'Open this:',
  path: '/reset#token',
  printable: true,
};

const mailbox = useMailbox();

function open(env: Environment) {
  const settings = readSettings(env);
  const printed: string[] = [];
  const logged: string[] = [];
  const log = createLog(settings, { write: (line) => logged.push(line) });
  return { mail: createMail(settings, log, (line) => printed.push(line)), log, printed, logged };
}

test('a letter goes by SMTP, with a link to the public address, and is not printed', async () => {
  const { mail, printed } = open({ ...mailbox.env, HUNCH_PUBLIC_URL: 'https://hunch.example' });
  mail.listeningAt('http://127.0.0.1:4000');
  await mail.verify();
  await mail.send(LETTER);

  const letter = await mailbox.take(LETTER.to, /Reset/);
  expect(letter.from).toBe('hello@hunch.example');
  expect(letter.link?.href).toBe('https://hunch.example/reset#token');
  expect([mail.delivery, printed]).toEqual(['smtp', []]);
});

test('an address with a comma in it is one recipient', async () => {
  await open(mailbox.env).mail.send({ ...LETTER, to: 'ann,bob@example.com' });
  expect(mailbox.unread.pop()?.recipients).toEqual(['"ann,bob"@example.com']);
});

test('with no server, practice mode prints a link at any log level, and devnet never', async () => {
  const practice = open({ HUNCH_LOG_LEVEL: 'silent' });
  const devnet = open({ ...DEVNET, HUNCH_LOG_LEVEL: 'trace' });
  practice.mail.listeningAt('http://127.0.0.1:4000');
  await Promise.all([practice.mail.send(LETTER), devnet.mail.send(LETTER)]);

  expect(practice.mail.delivery).toBe('printed');
  expect(practice.printed.join()).toContain('http://127.0.0.1:4000/reset#token');
  expect([devnet.mail.delivery, devnet.printed, devnet.logged]).toEqual(['off', [], []]);
});

test('a refused letter is logged without its link, and no log holds the password', async () => {
  const HUNCH_SMTP_URL = mailbox.env.HUNCH_SMTP_URL.replace('@127', '2@127');
  const { mail, log, logged } = open({ ...mailbox.env, HUNCH_SMTP_URL });
  await expect(mail.verify()).rejects.toThrow('Wrong password');
  mail.post(LETTER);
  await mail.close();
  log.error(HUNCH_SMTP_URL);

  expect(logged[0]).toContain('A letter could not be sent');
  for (const secret of ['#token', SMTP_PASSWORD, encodeURIComponent(SMTP_PASSWORD)]) {
    expect(logged.join()).not.toContain(secret);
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
