import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../shared/client/http.ts';
import { NoAnswerError } from './retry.ts';

export interface PracticeAccount {
  key: string;
  /** For signing in to the app, to watch the program's orders. */
  email: string;
  password: string;
}

const DEPOSIT_POLL_MS = 250;

/** Signs up with a Hunch in practice mode, deposits practice money and makes a `trade` key. */
export async function openPracticeAccount(url: string, cash = '1000'): Promise<PracticeAccount> {
  let cookie = '';
  const { call } = createClient(async (path, init) => {
    const headers = new Headers(init.headers);
    headers.set('Cookie', cookie);
    const response = await fetch(new URL(path, url), { ...init, headers }).catch(
      (cause: unknown) => {
        throw new NoAnswerError(`No answer from ${url}. Is Hunch running there?`, { cause });
      },
    );
    const given = response.headers.getSetCookie().map((line) => line.replace(/;.*/, ''));
    if (given.length > 0) cookie = given.join('; ');
    return response;
  });

  if ((await call('GET /api/solana/config')).cluster !== 'localnet') {
    throw new Error(`${url} is not in practice mode, so a program needs an API key of yours.`);
  }
  const login = {
    email: `program-${randomUUID().slice(0, 8)}@practice.invalid`,
    password: randomUUID(),
  };
  await call('POST /api/auth/signup', login);
  const transfer = await call('POST /api/practice/transfer', { amount: cash });
  while ('status' in (await call('POST /api/deposits', transfer))) await sleep(DEPOSIT_POLL_MS);
  const { key } = await call('POST /api/keys', { name: 'Practice program', scope: 'trade' });
  return { key, ...login };
}
