import { parseSignInMessageText } from '@solana/wallet-standard-util';
import { describe, expect, test } from 'vitest';
import {
  Agent,
  ownHunch,
  PASSWORD,
  refusal,
  useHunch,
  type TestHunch,
  type Trader,
} from '../../../testing/hunch.ts';
import { keyFile, startNode } from '../../../testing/solana-node.ts';
import { TestWallet } from '../../../testing/wallet.ts';
import { findUserByProvenWallet } from '../accounts/users.ts';
import { PASSWORD_IS_RECENT_MS } from '../reauthentication.ts';
import { CHALLENGE_LIFETIME_MS, MAX_OPEN_CHALLENGES } from './challenges.ts';
import { hasProvenWallet, MAX_REMEMBERED_WALLETS } from './wallets.ts';

const hunch = useHunch({
  env: { HUNCH_PUBLIC_URL: 'https://hunch.example', HUNCH_TRUSTED_PROXIES: '1' },
});
const newWallet = () => new TestWallet(`${hunch.url}/api/solana/rpc`, hunch.deps.chain.usdcMint);

/** Answers a trader's challenge to prove the wallet or, with no trader, one to sign in. */
async function signed(wallet: TestWallet, trader?: Agent) {
  const walletAddress = wallet.address;
  const { message } = await (trader
    ? trader.call('POST /api/user/wallet/challenge', { walletAddress })
    : hunch.visitor.call('POST /api/auth/wallet/challenge', { walletAddress }));
  return { walletAddress, signature: wallet.signMessage(message), message };
}

type Signed = Awaited<ReturnType<typeof signed>>;
const prove = (trader: Agent, answer: Signed, password?: string) =>
  trader.call('POST /api/user/wallet/proof', { ...answer, password });
const logIn = (answer: Signed, agent = new Agent(hunch)) =>
  agent.call('POST /api/auth/wallet', answer);
const codeOf = async (call: Promise<unknown>) => (await refusal(call)).code;

async function owner(): Promise<[Trader, TestWallet]> {
  const [trader, wallet] = [await hunch.signUp(), newWallet()];
  await trader.prove(wallet);
  return [trader, wallet];
}

describe('remembering a wallet', () => {
  test('gives no right to it and does not stand in the way of its owner', async () => {
    const [ann, bob, wallet] = [await hunch.signUp(), await hunch.signUp(), newWallet()];
    const { address } = wallet;
    for (const { call } of [bob, bob, ann]) {
      const { wallets } = await call('POST /api/user/wallet', { walletAddress: address });
      expect(wallets).toEqual([{ address, proven: false }]);
    }
    expect(await findUserByProvenWallet(hunch.deps.db, address)).toBeNull();

    const { wallets } = await prove(ann, await signed(wallet, ann));
    expect(wallets).toEqual([{ address, proven: true }]);
    expect(await hasProvenWallet(hunch.deps.db, ann.user.id, address)).toBe(true);
    expect(await hasProvenWallet(hunch.deps.db, bob.user.id, address)).toBe(false);
  });

  test('forgets the oldest past the limit, but never a proven one', async () => {
    const [ann, proven] = await owner();
    const others = Array.from({ length: MAX_REMEMBERED_WALLETS + 1 }, () => newWallet().address);
    for (const walletAddress of [proven.address, ...others]) {
      await ann.call('POST /api/user/wallet', { walletAddress });
    }
    const { wallets } = await ann.call('GET /api/auth/user');
    expect(wallets.map(({ address }) => address)).toEqual([proven.address, ...others.slice(1)]);
  });
});

describe('proving a wallet', () => {
  test('the challenge is a Sign In With Solana message that names the account', async () => {
    const [ann, wallet] = [await hunch.signUp(), newWallet()];
    const fields = parseSignInMessageText((await signed(wallet, ann)).message);
    const site = { domain: 'hunch.example', uri: 'https://hunch.example' };
    expect(fields).toMatchObject({ ...site, address: wallet.address, version: '1' });
    expect(fields!.statement).toContain(`Add this wallet to the Hunch account ${ann.user.email}`);
    expect(fields!.nonce).toMatch(/^[0-9a-f]{32}$/);
    const lifetime = Date.parse(fields!.expirationTime!) - Date.parse(fields!.issuedAt!);
    expect(lifetime).toBe(CHALLENGE_LIFETIME_MS);
  });

  test("no e-mail address takes the message out of the format's characters", async () => {
    const zoe = await hunch.signUp({ email: 'zoë{100%}@bücher.example' });
    const { statement } = parseSignInMessageText((await signed(newWallet(), zoe)).message)!;
    expect(statement).toContain('zo??100??@b?cher.example');
  });

  test('a challenge is good once, and only for a few minutes', async () => {
    const [ann, wallet] = [await hunch.signUp(), newWallet()];
    const [first, second] = [await signed(wallet, ann), await signed(wallet, ann)];
    await prove(ann, first);
    expect(await codeOf(prove(ann, first))).toBe('invalid');
    hunch.advanceClock(CHALLENGE_LIFETIME_MS);
    expect(await codeOf(prove(ann, second))).toBe('invalid');
    expect((await prove(ann, await signed(wallet, ann))).wallets).toHaveLength(1);
  });

  test("another key's signature, another account's challenge and a login's are no proof", async () => {
    const [ann, bob, wallet] = [await hunch.signUp(), await hunch.signUp(), newWallet()];
    const own = await signed(wallet, ann);
    const forged = { ...own, signature: newWallet().signMessage(own.message) };
    for (const answer of [forged, await signed(wallet, bob), await signed(wallet)]) {
      expect(await codeOf(prove(ann, answer))).toBe('invalid');
    }
    expect((await prove(ann, own)).wallets).toMatchObject([{ proven: true }]);
  });

  test('after ten minutes it takes the password, and asking does not spoil the challenge', async () => {
    const ann = await hunch.signUp();
    hunch.advanceClock(PASSWORD_IS_RECENT_MS + 1);
    const answer = await signed(newWallet(), ann);
    expect(await codeOf(prove(ann, answer))).toBe('password_required');
    expect(await codeOf(prove(ann, answer, 'a guess'))).toBe('wrong_password');
    expect(await codeOf(prove(ann, answer))).toBe('password_required');
    await prove(ann, answer, PASSWORD);
    expect((await prove(ann, await signed(newWallet(), ann))).wallets).toHaveLength(2);
  });

  test('of two accounts that prove one wallet at once, one gets it', async () => {
    const wallet = newWallet();
    const outcomes = await Promise.allSettled(
      [await hunch.signUp(), await hunch.signUp()].map(async (trader) =>
        prove(trader, await signed(wallet, trader)),
      ),
    );
    expect(outcomes.filter(({ status }) => status === 'rejected')).toMatchObject([
      { reason: { status: 409, code: 'wallet_taken' } },
    ]);
  });
});

describe('signing in with a wallet', () => {
  test('reaches the account that proved it, but does not count as the password', async () => {
    const [ann, wallet] = await owner();
    const phone = new Agent(hunch);
    await logIn(await signed(wallet), phone);
    expect(await phone.call('GET /api/auth/user')).toEqual(ann.user);
    expect(await codeOf(prove(phone, await signed(newWallet(), phone)))).toBe('password_required');
  });

  test('the challenge does not tell a stranger whose wallet it is', async () => {
    const [{ user }, wallet] = await owner();
    const { message } = await signed(wallet);
    expect(message).toContain('Sign in to the Hunch account');
    for (const secret of [user.id, user.email, user.handle]) expect(message).not.toContain(secret);
  });

  test('takes a proven wallet and a challenge made for signing in', async () => {
    const [ann, wallet] = await owner();
    const remembered = newWallet();
    await ann.call('POST /api/user/wallet', { walletAddress: remembered.address });
    expect(await codeOf(logIn(await signed(remembered)))).toBe('invalid_credentials');
    expect(await codeOf(logIn(await signed(wallet, ann)))).toBe('invalid_credentials');
  });

  test('one signature sent five times at once signs in once', async () => {
    const answer = await signed((await owner())[1]);
    const outcomes = await Promise.allSettled(Array.from({ length: 5 }, () => logIn(answer)));
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });

  test("a stranger's many challenges neither void the owner's nor pile up", async () => {
    const [ann, wallet] = await owner();
    const early = await signed(wallet);
    const messages = new Set([early.message]);
    for (let asked = 0; asked < 30; asked += 1) messages.add((await signed(wallet)).message);
    const late = await signed(wallet);

    expect(messages.size).toBe(MAX_OPEN_CHALLENGES);
    expect(await logIn(early)).toEqual(ann.user);
    expect(await logIn(late)).toEqual(ann.user);
  });
});

describe('the domain of a challenge', () => {
  async function domainAt(at: TestHunch, claimedHost: string) {
    const body = { walletAddress: newWallet().address };
    const claim = { 'X-Forwarded-Host': claimedHost };
    const answer = await at.visitor.post('/api/auth/wallet/challenge', body, claim);
    return parseSignInMessageText(((await answer.json()) as { message: string }).message)?.domain;
  }

  test('is that of the public URL, whatever host is claimed', async () => {
    expect(await domainAt(hunch, 'other.example')).toBe('hunch.example');
  });

  test('is where Hunch listens, on a real cluster with no public URL', async () => {
    const node = await startNode({ posingAs: 'devnet' });
    const real = await ownHunch({
      env: {
        SOLANA_CLUSTER: 'devnet',
        SOLANA_RPC_URL: node.url,
        HUNCH_TREASURY_KEY_FILE: await keyFile((await node.wallet(0n)).keypair),
        HUNCH_TRUSTED_PROXIES: '1',
      },
    });
    const { host, port } = new URL(real.url);
    expect(await domainAt(real, 'other.example')).toBe(host);
    expect(await domainAt(real, `localhost:${port}`)).toBe(`localhost:${port}`);
  });
});

describe("a Ledger's envelope", () => {
  const PREFIX = `ff${Buffer.from('solana offchain').toString('hex')}`;
  const version0 = (format: string) => (key: string, length: string) =>
    `${PREFIX}00${'00'.repeat(32)}${format}01${key}${length}`;

  test.each([
    ['version 0, ASCII', version0('00')],
    ['version 0, UTF-8', version0('01')],
    ['version 1', (key: string) => `${PREFIX}0101${key}`],
  ])('of %s proves a wallet and signs in', async (_, headerOf) => {
    const [ann, wallet] = [await hunch.signUp(), newWallet()];
    function wrapped(answer: Signed, signer = wallet, text = answer.message): Signed {
      const length = Buffer.from(Uint16Array.of(text.length).buffer).toString('hex');
      const header = headerOf(signer.keypair.publicKey.toBuffer().toString('hex'), length);
      const bytes = Buffer.concat([Buffer.from(header, 'hex'), Buffer.from(text)]);
      return { ...answer, signature: signer.signMessage(bytes) };
    }
    const answer = await signed(wallet, ann);
    const elsewhere = answer.message.replaceAll('hunch.example', 'other.example');
    for (const wrong of [wrapped(answer, newWallet()), wrapped(answer, wallet, elsewhere)]) {
      expect(await codeOf(prove(ann, wrong))).toBe('invalid');
    }
    await prove(ann, wrapped(answer));
    expect((await logIn(wrapped(await signed(wallet)))).id).toBe(ann.user.id);
  });
});
