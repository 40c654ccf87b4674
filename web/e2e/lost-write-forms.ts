// Every form that moves money or changes security, for `lost-writes.test.ts`. A new one adds a row.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { accountPath } from '../../api/shared/support.ts';
import { Authenticator } from '../../api/testing/authenticator.ts';
import { Agent, type TestHunch } from '../../api/testing/hunch.ts';
import type { useMailbox } from '../../api/testing/mailbox.ts';
import { Passkey } from '../../api/testing/passkey.ts';
import { withdrawer } from '../../api/testing/withdrawer.ts';
import type { FollowedRoute } from '../data/writes/subjects.ts';
import { PASSWORD, see, usd, type Trader } from './harness.ts';
import { addAuthenticator, atLocalhost, localhostOf } from './passkey-scenes.ts';
import { fillInMarket } from './resolution-scenes.ts';

interface Scene {
  as?: Agent;
  path: string;
  prepare?: (page: Page) => Promise<unknown>;
  /** Fills the form in and sends it, on a page that has just loaded. */
  submit: (page: Page) => Promise<unknown>;
  /** How many times the write has taken effect, by the server. */
  count: () => Promise<number>;
  /** For an end that has more to say than that it went through. */
  isShownRight?: (sheet: Locator) => Promise<void>;
}

interface Form {
  route: FollowedRoute;
  isPictured?: true;
  endsSession?: true;
  setUp: (world: { hunch: TestHunch; mailbox: ReturnType<typeof useMailbox> }) => Promise<Scene>;
}

type Step = string | RegExp | Record<string, string>;

/** A name presses that button, and an object fills those fields: in the top sheet, if one is open. */
const steps =
  (...list: Step[]) =>
  async (page: Page) => {
    const within = page.getByRole('dialog').or(page.getByRole('main'));
    for (const step of list) {
      if (typeof step === 'string' || step instanceof RegExp) {
        await within.getByRole('button', { name: step, exact: true }).last().click();
        continue;
      }
      for (const [label, text] of Object.entries(step)) {
        await within.getByLabel(label, { exact: true }).last().fill(text);
      }
    }
  };

const NEW_PASSWORD = 'a password that is new';
const lengthOf = async (list: Promise<unknown[]>) => (await list).length;

/** Whoever is signed in has been signed out by some of these, so the database is asked. */
const alertsTo =
  (hunch: TestHunch, { user }: Trader, title: string) =>
  () =>
    hunch.deps.db.collection('notices').countDocuments({ accountId: user.id, title });

async function inMarket(hunch: TestHunch) {
  const [as, market] = await Promise.all([hunch.signUp({ cash: usd(200) }), hunch.openMarket()]);
  return { as, market, path: `/market/${market.id}` };
}

async function holdingShares(hunch: TestHunch) {
  const scene = await inMarket(hunch);
  await scene.as.buy(scene.market, { amount: 10 });
  return scene;
}

async function heldWithdrawal(hunch: TestHunch) {
  const scene = await withdrawer(hunch);
  await scene.withdraw();
  return scene;
}

function codesWork(hunch: TestHunch, { user }: Trader) {
  return async (sheet: Locator) => {
    const code = await sheet.getByRole('listitem').first().innerText();
    const login = { email: user.email, password: PASSWORD, code };
    expect(await new Agent(hunch).call('POST /api/auth/login', login)).toMatchObject({
      id: user.id,
    });
  };
}

export const FORMS: Record<string, Form> = {
  'a bet': {
    route: 'POST /api/orders',
    isPictured: true,
    async setUp({ hunch }) {
      const { as, path } = await inMarket(hunch);
      return {
        ...{ as, path, submit: steps({ Amount: '30' }, 'Buy Yes $30') },
        count: async () => Number((usd(200) - (await as.cash())) / usd(30)),
        isShownRight: (sheet) => see(sheet, /Bet placed\s+Bought .* of Yes .* for \$30\.00/),
      };
    },
  },
  'a sale': {
    route: 'POST /api/orders',
    async setUp({ hunch }) {
      const { as } = await holdingShares(hunch);
      return {
        ...{ as, path: '/portfolio', submit: steps(/^Sell:/, 'Confirm sale') },
        count: async () => (await lengthOf(as.call('GET /api/orders'))) - 1,
        isShownRight: (sheet) => see(sheet, /Shares sold\s+Sold 19\.93 shares of Yes/),
      };
    },
  },
  'cancelling an order': {
    route: 'DELETE /api/orders/:id',
    async setUp({ hunch }) {
      const { as, market, path } = await inMarket(hunch);
      await as.buy(market, { shares: 10, limitPrice: 0.1 });
      const count = () => lengthOf(as.call('GET /api/orders', { status: 'cancelled' }));
      return { as, path, submit: steps(/^Cancel order/), count };
    },
  },
  'editing an order': {
    route: 'PATCH /api/orders/:orderId',
    async setUp({ hunch }) {
      const { as, market, path } = await inMarket(hunch);
      const { id } = await as.buy(market, { shares: 10, limitPrice: 0.1 });
      const count = async () => (await as.call('GET /api/orders/:id', { id })).amendments ?? 0;
      return {
        as,
        path,
        submit: steps(/^Edit order/, { 'Shares left': '5' }, 'Save changes'),
        count,
      };
    },
  },
  'freeing cash': {
    route: 'POST /api/markets/:marketId/redemption',
    async setUp({ hunch }) {
      const as = await hunch.signUp({ cash: usd(200) });
      const names = ['Red', 'Green', 'Blue'];
      const market = await hunch.openMarket({ outcomes: names.map((name) => ({ name })) });
      for (const outcome of names) await as.buy(market, { outcome, shares: 10 });
      const before = await as.cash();
      const count = async () => Number(((await as.cash()) - before) / usd(10));
      return { as, path: '/portfolio', submit: steps('Free $10.00', 'Redeem shares'), count };
    },
  },
  'a stop': {
    route: 'POST /api/stops',
    async setUp({ hunch }) {
      const { as } = await holdingShares(hunch);
      const submit = steps(
        /^Set a stop/,
        { 'Sell if the price falls to': '40' },
        /^Set stop-loss at/,
      );
      return { as, path: '/portfolio', submit, count: () => lengthOf(as.call('GET /api/stops')) };
    },
  },
  'a new market': {
    route: 'POST /api/markets',
    async setUp({ hunch }) {
      const as = await hunch.signUp({ cash: usd(300) });
      const submit = (page: Page) =>
        fillInMarket(page, 'Will it hail in Porto?').then(() => steps('Create market')(page));
      const count = () => lengthOf(as.call('GET /api/portfolio/pools'));
      return { as, path: '/create', submit, count };
    },
  },
  'adding liquidity': {
    route: 'POST /api/markets/:marketId/liquidity',
    async setUp({ hunch }) {
      const { as, path } = await inMarket(hunch);
      const count = async () => Number((usd(200) - (await as.cash())) / usd(50));
      async function submit(page: Page) {
        await steps('Add liquidity')(page);
        await page.getByRole('dialog').getByLabel('Amount').fill('50');
        await steps('Add $50')(page);
      }
      return { as, path, submit, count };
    },
  },
  'withdrawing liquidity': {
    route: 'POST /api/markets/:marketId/liquidity/withdrawal',
    async setUp({ hunch }) {
      const { as, market, path } = await inMarket(hunch);
      const terms = { id: 'provision', marketId: market.id, amount: 50, prices: [0.5, 0.5] };
      await as.call('POST /api/markets/:marketId/liquidity', terms);
      const count = async () => Math.round(Number((await as.cash()) - usd(150)) / Number(usd(50)));
      return { as, path, submit: steps('Withdraw', 'Withdraw liquidity'), count };
    },
  },
  'a withdrawal': {
    route: 'POST /api/withdrawals',
    async setUp({ hunch }) {
      const { ann: as } = await withdrawer(hunch);
      const submit = steps('Withdraw', { Amount: '10', Password: PASSWORD }, 'Withdraw $10.00');
      const count = () => lengthOf(as.call('GET /api/withdrawals'));
      return { as, path: '/portfolio', submit, count };
    },
  },
  'cancelling a withdrawal': {
    route: 'DELETE /api/withdrawals/:id',
    async setUp({ hunch }) {
      const { ann: as } = await heldWithdrawal(hunch);
      const count = async () => Number(((await as.cash()) - usd(40)) / usd(10));
      return { as, path: '/portfolio', submit: steps(/^Cancel \$10\.00/), count };
    },
  },
  'saving an address': {
    route: 'POST /api/user/withdrawal-addresses',
    async setUp({ hunch }) {
      const [as, { address }] = await Promise.all([hunch.signUp(), hunch.wallet(usd(1))]);
      const typed = { Address: address, Name: 'My exchange', Password: PASSWORD };
      const submit = steps('Withdraw', /^Add an exchange/, typed, 'Save address');
      const count = () => lengthOf(as.call('GET /api/user/withdrawal-addresses'));
      return { as, path: '/portfolio', submit, count };
    },
  },
  'removing an address': {
    route: 'DELETE /api/user/withdrawal-addresses/:address',
    async setUp({ hunch }) {
      const [as, { address }] = await Promise.all([hunch.signUp(), hunch.wallet(usd(1))]);
      const saved = { address, label: 'My exchange', password: PASSWORD };
      await as.call('POST /api/user/withdrawal-addresses', saved);
      const count = async () => 1 - (await lengthOf(as.call('GET /api/user/withdrawal-addresses')));
      return { as, path: '/settings/wallets', submit: steps(/^Remove /, 'Remove address'), count };
    },
  },
  'removing a wallet': {
    route: 'POST /api/user/wallet/removal',
    async setUp({ hunch }) {
      const { ann: as } = await withdrawer(hunch, 0n);
      const submit = steps(/^Remove /, { Password: PASSWORD }, 'Remove wallet');
      const count = async () => 1 - (await as.call('GET /api/auth/user')).wallets.length;
      return { as, path: '/settings/wallets', submit, count };
    },
  },
  'a new password': {
    route: 'POST /api/user/password',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      const typed = { 'Current password': PASSWORD, 'New password': NEW_PASSWORD };
      const submit = steps('Change password', typed, 'Change password');
      const count = alertsTo(hunch, as, 'Your password was changed');
      return { as, path: '/settings/security', submit, count };
    },
  },
  'a reset': {
    route: 'POST /api/auth/reset',
    async setUp({ hunch, mailbox }) {
      const ann = await hunch.signUp();
      await hunch.visitor.call('POST /api/auth/reset/request', { email: ann.user.email });
      const path = (await mailbox.take(ann.user.email, /^Reset/)).link!.href;
      const submit = steps({ 'New password': NEW_PASSWORD }, 'Set password');
      return { path, submit, count: alertsTo(hunch, ann, 'Your password was reset') };
    },
  },
  'turning codes on': {
    route: 'POST /api/user/two-factor/on',
    isPictured: true,
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      async function submit(page: Page) {
        await steps('Set up', { Password: PASSWORD }, 'Continue')(page);
        const secret = await page.getByRole('dialog').locator('code').innerText();
        const app = new Authenticator(hunch, secret.replace(/\s/g, ''));
        await steps({ Code: app.next() }, 'Turn on')(page);
      }
      const count = alertsTo(hunch, as, 'Two-factor codes are on');
      return { as, path: '/settings/security', submit, count, isShownRight: codesWork(hunch, as) };
    },
  },
  'new recovery codes': {
    route: 'POST /api/user/two-factor/recovery-codes',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      const app = await Authenticator.of(hunch, as);
      const submit = (page: Page) =>
        steps(
          'New recovery codes',
          { Password: PASSWORD, Code: app.next() },
          'Make new codes',
        )(page);
      const count = alertsTo(hunch, as, 'You have new recovery codes');
      return { as, path: '/settings/security', submit, count, isShownRight: codesWork(hunch, as) };
    },
  },
  'turning codes off': {
    route: 'POST /api/user/two-factor/off',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      const app = await Authenticator.of(hunch, as);
      const submit = (page: Page) =>
        steps('Turn off', { Password: PASSWORD, Code: app.next() }, 'Turn off')(page);
      const count = alertsTo(hunch, as, 'Two-factor codes are off');
      return { as, path: '/settings/security', submit, count };
    },
  },
  'adding a passkey': {
    route: 'POST /api/user/passkeys',
    async setUp({ hunch }) {
      const as = atLocalhost(await hunch.signUp());
      return {
        ...{ as, path: `${localhostOf(hunch)}/settings/security`, prepare: addAuthenticator },
        submit: steps('Add a passkey', { Password: PASSWORD }, 'Create passkey'),
        count: () => lengthOf(as.call('GET /api/user/passkeys')),
      };
    },
  },
  'removing a passkey': {
    route: 'POST /api/user/passkeys/:id/removal',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      await new Passkey(localhostOf(hunch)).addTo(atLocalhost(as));
      const submit = steps(/^Remove the passkey/, { Password: PASSWORD }, 'Remove passkey');
      const count = async () => 1 - (await lengthOf(as.call('GET /api/user/passkeys')));
      return { as, path: '/settings/security', submit, count };
    },
  },
  'signing out other devices': {
    route: 'POST /api/user/sessions/end-others',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      const login = { email: as.user.email, password: PASSWORD };
      await new Agent(hunch).call('POST /api/auth/login', login);
      const count = async () => 2 - (await lengthOf(as.call('GET /api/user/sessions')));
      return { as, path: '/settings/security', submit: steps('Sign out all others'), count };
    },
  },
  'an API key': {
    route: 'POST /api/keys',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      return {
        ...{ as, path: '/settings/keys', submit: steps({ Name: 'Bot' }, 'Create key') },
        count: () => lengthOf(as.call('GET /api/keys')),
        async isShownRight(sheet) {
          const key = await sheet.getByRole('group', { name: 'Your new key' }).innerText();
          expect(await as.usingKey(key).call('GET /api/orders')).toEqual([]);
        },
      };
    },
  },
  'revoking a key': {
    route: 'DELETE /api/keys/:id',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      await as.withKey('trade');
      const count = async () => 1 - (await lengthOf(as.call('GET /api/keys')));
      return { as, path: '/settings/keys', submit: steps(/^Revoke A/, 'Revoke for good'), count };
    },
  },
  'a deposit limit': {
    route: 'PUT /api/user/limits/deposits',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      async function submit(page: Page) {
        await steps('Set daily limit')(page);
        await page.getByRole('dialog').getByRole('textbox').fill('5');
        await steps('Set limit now')(page);
      }
      const limits = () => as.call('GET /api/user/limits');
      const before = await limits();
      const count = async () => Number(!isDeepStrictEqual(await limits(), before));
      return { as, path: '/settings/limits', submit, count };
    },
  },
  'a break': {
    route: 'POST /api/user/limits/exclusion',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      const submit = steps('Take a break', { Password: PASSWORD }, 'Exclude me');
      const count = async () =>
        Number((await as.call('GET /api/user/limits')).excludedUntil !== null);
      return { as, path: '/settings/limits', submit, count };
    },
  },
  'a new email': {
    route: 'POST /api/user/email/change',
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      const typed = { 'New email': `${randomUUID()}@example.com`, Password: PASSWORD };
      const submit = steps('Change email', typed, 'Request the change');
      const count = alertsTo(hunch, as, 'A change of your email was requested');
      return { as, path: '/settings/security', submit, count };
    },
  },
  'closing the account': {
    route: 'POST /api/user/closing',
    endsSession: true,
    async setUp({ hunch }) {
      const as = await hunch.signUp();
      const submit = steps('Close account', { Password: PASSWORD }, 'Close my account');
      const count = async () => Number((await as.fetch('/api/auth/user')).status === 401);
      return { as, path: '/settings', submit, count };
    },
  },
  'a credit': {
    route: 'POST /api/operator/accounts/:accountId/credits',
    async setUp({ hunch }) {
      const [as, ann, reason] = [await hunch.operator(), await hunch.signUp(), 'Our mistake.'];
      await as.call('POST /api/operator/sports/house/funds', { id: 'credits', amount: 20, reason });
      const submit = steps('Give a credit', { Amount: '5', Reason: reason }, 'Give the credit');
      const count = async () => Number((await ann.cash()) / usd(5));
      return { as, path: accountPath(ann.user.id), submit, count };
    },
  },
  "an operator's approval of a withdrawal": {
    route: 'POST /api/operator/withdrawals/:id/approve',
    async setUp({ hunch }) {
      const [as, reason] = [await hunch.operator(), randomUUID()];
      await heldWithdrawal(hunch);
      const submit = steps('Approve', { Reason: reason }, 'Approve $10.00');
      const count = async () =>
        (await as.call('GET /api/operator/actions')).filter((one) => one.reason.includes(reason))
          .length;
      return { as, path: '/operator?tab=money', submit, count };
    },
  },
  'a ruling': {
    route: 'POST /api/markets/:marketId/resolution',
    async setUp({ hunch }) {
      const [as, { market, path }] = [await hunch.operator(), await holdingShares(hunch)];
      async function submit(page: Page) {
        await steps('Resolve market')(page);
        await page.getByRole('dialog').getByRole('radio', { name: /^Yes/ }).check();
        await page.getByRole('checkbox', { name: 'This is final' }).check();
        await steps({ Reason: 'It rained.' }, 'Resolve as Yes')(page);
      }
      const now = () => as.call('GET /api/markets/:marketId', { marketId: market.id });
      return {
        as,
        path,
        submit,
        count: async () => Number((await now()).status !== market.status),
      };
    },
  },
  "the house's payout": {
    route: 'POST /api/operator/house/withdrawals',
    async setUp({ hunch }) {
      const as = await hunch.operator();
      const reason = 'For the host.';
      await hunch.deps.chain.practice!.fund(hunch.deps.settings.houseAddress!, usd(1));
      await as.call('POST /api/operator/sports/house/funds', { id: 'stake', amount: 50, reason });
      const submit = steps('Pay out', { Amount: '5', Reason: reason }, 'Send payout');
      const count = async () => (await as.call('GET /api/operator/house')).withdrawals.length;
      return { as, path: '/operator', submit, count };
    },
  },
  'funding the house': {
    route: 'POST /api/operator/sports/house/funds',
    async setUp({ hunch }) {
      const as = await hunch.operator();
      const before = await as.cash();
      const submit = steps(
        'Fund the house',
        { Amount: '50', Reason: 'For games.' },
        'Move to the house',
      );
      const count = async () => Number((before - (await as.cash())) / usd(50));
      return { as, path: '/operator?tab=sports', submit, count };
    },
  },
};
