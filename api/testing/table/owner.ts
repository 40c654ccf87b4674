import { randomUUID } from 'node:crypto';
import { vi } from 'vitest';
import { publishRoot } from '../../features/reserves/publish.ts';
import { PASSWORD, usd, type TestHunch } from '../hunch.ts';
import { withdrawer } from '../withdrawer.ts';

/** An account with one of everything that an account can have, and the ids of it all. */
export async function ownerOfEverything(hunch: TestHunch) {
  const { ann, wallet, withdraw } = await withdrawer(hunch, usd(500));
  const txSignature = await ann.pay(wallet, usd(0.5));
  await ann.call('POST /api/deposits', { txSignature });
  const market = await ann.createMarket({ liquidity: '100' });
  const inMarket = { marketId: market.id, outcome: 'yes' };

  const bought = await ann.buy(market, { amount: 20 });
  const resting = await ann.buy(market, { shares: 10, limitPrice: 0.1 });
  const stop = await ann.call('POST /api/stops', {
    ...inMarket,
    id: randomUUID(),
    kind: 'stop_loss',
    triggerPrice: 0.1,
  });
  const alert = await ann.call('POST /api/alerts', { ...inMarket, price: 0.99 });
  const key = await ann.call('POST /api/keys', { name: randomUUID(), scope: 'trade' });
  const comment = await ann.call('POST /api/markets/:marketId/comments', {
    ...inMarket,
    body: 'Clouds.',
  });
  const share = await ann.call('POST /api/shares', { positionId: bought.id });
  await ann.call('PUT /api/watchlist/:marketId', inMarket);
  await ann.call('PUT /api/dead-man', { seconds: 3_600 });
  await ann.call('PUT /api/breaker', { amount: 1_000, seconds: 60 });
  const saved = await ann.call('POST /api/user/withdrawal-addresses', {
    address: (await hunch.wallet()).address,
    label: randomUUID(),
    password: PASSWORD,
  });
  const withdrawal = await withdraw({ id: randomUUID(), amount: '7.654321' });

  // Its notice is the last thing to happen by itself.
  const notices = () => ann.call('GET /api/notices');
  await vi.waitUntil(
    async () => (await notices()).some(({ kind }) => kind === 'withdrawal'),
    60_000,
  );
  await publishRoot(hunch.deps);
  const lists = await Promise.all([
    notices(),
    ann.call('GET /api/user/sessions'),
    ann.call('GET /api/portfolio/bets'),
    ann.call('GET /api/portfolio/transactions'),
  ]);
  const owned = [
    ann.user,
    bought,
    resting,
    stop,
    alert,
    key,
    withdrawal,
    ...lists.map(([first]) => first!),
  ];
  const { email, depositReference, handle } = ann.user;
  return {
    ann,
    orderId: resting.id,
    /** Of things whose very existence is the owner's business. */
    privateIds: owned.map(({ id }) => id),
    /** What anyone can learn, by the name of the field that takes it. */
    known: {
      marketId: market.id,
      accountId: ann.user.id,
      commentId: comment.id,
      token: share.token,
      walletAddress: wallet.address,
      address: saved.address,
      txSignature,
      handle,
    },
    secrets: [email, depositReference, key.name, key.key, withdrawal.amount, saved.label],
  };
}
