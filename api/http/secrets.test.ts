import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import bs58 from 'bs58';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Authenticator } from '../testing/authenticator.ts';
import { Agent, ownHunch, PASSWORD, refusal } from '../testing/hunch.ts';
import { Listener } from '../testing/listener.ts';
import { SMTP_PASSWORD, useMailbox } from '../testing/mailbox.ts';
import { watchAnswers } from '../testing/watch-answers.ts';
import { withdrawer } from '../testing/withdrawer.ts';
import { keyRows } from './keys.ts';

const mailbox = useMailbox();
const NEW_PASSWORD = 'another long password';
const WRONG_PASSWORD = 'a mistyped password';

test('no secret reaches the most verbose log, nor an answer but the one that gives it', async () => {
  const said: string[] = [];
  const logged: string[] = [];
  vi.spyOn(process.stderr, 'write').mockImplementation((line) => logged.push(String(line)) > 0);
  watchAnswers(async (_method, response) => {
    said.push(JSON.stringify([...response.headers]) + (await response.clone().text()));
  });
  onTestFinished(() => void vi.restoreAllMocks());
  const hunch = await ownHunch({
    env: { ...mailbox.env, HUNCH_LOG_LEVEL: 'trace', HUNCH_RATE_LIMITS: 'on' },
  });

  const { ann, withdraw, ended } = await withdrawer(hunch);
  const { email } = ann.user;
  const cookies = [...ann.cookies.values()];
  const { key } = await ann.call('POST /api/keys', { name: 'Bot', scope: 'trade' });
  const keyHash = (await keyRows(hunch.deps.db).findOne({ userId: ann.user.id }).lean())!.hash;
  const listener = await Listener.connect(ann.usingKey(key));
  await ann.usingKey(key).buy(await ann.createMarket({ liquidity: 10 }), { amount: 1 });
  await listener.heard('fill');
  await refusal(ann.usingKey(key).call('GET /api/keys'));
  const app = await Authenticator.of(hunch, ann);
  await withdraw({ code: app.recoveryCodes[0] });
  await ended();

  await refusal(new Agent(hunch).call('POST /api/auth/login', { email, password: WRONG_PASSWORD }));
  const headers = { 'Content-Type': 'application/json' };
  await ann.fetch('/api/auth/login', { method: 'POST', headers, body: `{"password":"${PASSWORD}` });
  await ann.post('/api/auth/signup', { email: 'not an address', password: PASSWORD });
  await ann.call('POST /api/auth/reset/request', { email });
  const { link } = await mailbox.take(email, /reset/i);
  const token = /[\w-]{20,}$/.exec(link!.href)![0];
  await ann.fetch(link!.pathname + link!.search);
  await ann.call('POST /api/auth/reset', { token, newPassword: NEW_PASSWORD, code: app.next() });
  cookies.push(...ann.cookies.values());
  for (const path of [
    'auth/user',
    'user/sessions',
    'push/key',
    'site',
    'solana/config',
    'logout',
  ]) {
    expect((await ann.fetch(`/api/${path}`)).status).toBeLessThan(400);
  }
  const { dataDir, sessionSecret } = hunch.deps.settings;
  await hunch.stop();

  const treasury = JSON.parse(readFileSync(join(dataDir, 'treasury.json'), 'utf8')) as number[];
  const neverShown = [
    ...[PASSWORD, NEW_PASSWORD, WRONG_PASSWORD, '$argon2', keyHash, token, sessionSecret!],
    ...[SMTP_PASSWORD, encodeURIComponent(SMTP_PASSWORD)],
    ...[treasury.slice(0, 8).join(), bs58.encode(treasury)],
  ];
  const shownOnce = [key, app.secret, ...app.recoveryCodes, ...cookies];
  said.push(JSON.stringify(listener.messages));
  const timesIn = (texts: string[]) => (secret: string) =>
    texts.filter((text) => text.includes(secret)).length;

  expect(logged.join()).toContain('/api/withdrawals');
  expect([...neverShown, ...shownOnce].filter(timesIn(logged))).toEqual([]);
  expect(neverShown.filter(timesIn(said))).toEqual([]);
  expect(shownOnce.map(timesIn(said))).toEqual(shownOnce.map(() => 1));
});
