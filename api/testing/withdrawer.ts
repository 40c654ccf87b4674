import { expect } from 'vitest';
import type { Input } from '../shared/client/http.ts';
import type { Micros } from '../shared/money.ts';
import { PASSWORD, usd, type TestHunch } from './hunch.ts';

/** A trader with cash and a proven wallet that holds $1. `withdraw` asks for $10, as `first`. */
export async function withdrawer(hunch: TestHunch, cash: Micros = usd(50)) {
  const [ann, wallet] = await Promise.all([hunch.signUp({ cash }), hunch.wallet(usd(1))]);
  await ann.prove(wallet);
  const body = { id: 'first', walletAddress: wallet.address, amount: '10', password: PASSWORD };
  const withdraw = (fields: Partial<Input<'POST /api/withdrawals'>> = {}, by = ann) =>
    by.call('POST /api/withdrawals', { ...body, ...fields });
  const look = (id = body.id) => ann.call('GET /api/withdrawals/:id', { id });

  async function ended(id = body.id) {
    await expect.poll(async () => (await look(id)).status).not.toBe('pending');
    return look(id);
  }
  return { ann, wallet, withdraw, look, ended };
}
