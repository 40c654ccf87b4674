// Each form of `lost-write-forms.ts` meets each fault, and its words are held to the server's state.
import { Keypair } from '@solana/web3.js';
import type { Page, Request } from 'playwright-core';
import { expect, test } from 'vitest';
import { useMailbox } from '../../api/testing/mailbox.ts';
import { ANSWER_TIMEOUT_MS } from '../data/writes/outcome.ts';
import { subjectOf } from '../data/writes/subjects.ts';
import { checkAtEveryWidth, see, useApp } from './harness.ts';
import { FORMS } from './lost-write-forms.ts';

const mailbox = useMailbox();
const { hunch, visit } = useApp({
  env: Object.assign(mailbox.env, {
    HUNCH_HOUSE_ADDRESS: Keypair.generate().publicKey.toBase58(),
    HUNCH_NEW_WALLET_WAIT_SECONDS: '86400',
    HUNCH_WITHDRAWAL_REVIEW_ABOVE: '5',
  }),
});

/** Not `route.fetch`, which would give the browser the answer's cookie. */
async function deliver(request: Request): Promise<Response> {
  const init = { method: request.method(), body: request.postData() };
  return fetch(request.url(), { ...init, headers: await request.allHeaders() });
}

/** Stands between a page and Hunch, for one route and for the look-ups. */
async function badNetwork(page: Page, route: string) {
  const pattern = new RegExp(`^${route.replace(/:\w+/g, '[^/]+')}$`);
  const network = {
    fault: 'hang' as 'hang' | 'lose request' | 'lose answer',
    letsLookUp: false,
    sent: [] as Request[],
  };
  await page.route('**/api/**', async (call) => {
    const request = call.request();
    const name = `${request.method()} ${new URL(request.url()).pathname}`;
    if (name === 'POST /api/writes/outcome' && !network.letsLookUp) return call.abort();
    if (!pattern.test(name)) return call.fallback();
    if (network.fault === 'lose answer') await deliver(request);
    network.sent.push(request);
    if (network.fault !== 'hang') await call.abort();
  });
  return network;
}

test.for(Object.entries(FORMS))('%s hangs, is lost, and loses its answer', async ([name, form]) => {
  const { as, path, prepare, submit, count, isShownRight } = await form.setUp({ hunch, mailbox });
  const page = await visit(path, {
    as,
    prepare: (opened) => Promise.all([opened.clock.install(), prepare?.(opened)]),
  });
  const network = await badNetwork(page, form.route);
  const subject = subjectOf(form.route)!;
  const unknown = page.getByText(`No answer yet about ${subject}.`);
  const lastRequest = page.getByRole('dialog', { name: /^Your last request|went through$/ });

  async function sendInto(fault: typeof network.fault) {
    const before = network.sent.length;
    Object.assign(network, { fault, letsLookUp: false });
    await submit(page);
    await expect.poll(() => network.sent.length).toBe(before + 1);
    if (fault === 'hang') await page.clock.fastForward(ANSWER_TIMEOUT_MS);
    await see(unknown);
  }

  async function reloadAndAsk() {
    await page.reload();
    network.letsLookUp = true;
    await see(lastRequest);
  }

  async function expectNotMade() {
    await reloadAndAsk();
    await see(lastRequest, new RegExp(`${subject} did not go through`, 'i'));
    expect((await deliver(network.sent.at(-1)!)).status).toBe(409);
    expect(await count()).toBe(0);
    await lastRequest.getByRole('button', { name: 'Done' }).click();
  }

  await sendInto('hang');
  expect(
    await page.getByRole('button', { name: 'Close', exact: true, disabled: true }).count(),
  ).toBe(0);
  if (form.isPictured) await checkAtEveryWidth(page, `no answer about ${name}`);
  await expectNotMade();

  await sendInto('lose request');
  await expectNotMade();

  await sendInto('lose answer');
  await reloadAndAsk();
  if (isShownRight) await isShownRight(lastRequest);
  else await see(lastRequest, new RegExp(`${subject} went through`, 'i'));
  if (form.isPictured) await checkAtEveryWidth(page, `late end of ${name}`);
  expect(await count()).toBe(1);
  expect(network.sent).toHaveLength(3);
  expect(
    (await page.request.get(new URL('/api/auth/user', page.url()).href)).status(),
    'still signed in',
  ).toBe(form.endsSession ? 401 : 200);
});
