import { Keypair } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { readSettings } from '../../platform/config/settings.ts';
import { ownHunch, refusal, usd } from '../../testing/hunch.ts';
import { newOperator } from '../../testing/results.ts';
import { HOUSE_ID } from '../identity/index.ts';
import { recordOutflow } from '../withdrawals/index.ts';

const PAY_OUT = 'POST /api/operator/house/withdrawals';
const reason = 'Profit for the quarter.';

async function fundedHouse() {
  const hunch = await ownHunch();
  const [operator, host] = await Promise.all([hunch.operator(), hunch.wallet(usd(1))]);
  await operator.call('POST /api/operator/sports/house/funds', { id: 'in', amount: 100, reason });
  async function payTo(address: string) {
    await hunch.stop();
    await hunch.start({ HUNCH_HOUSE_ADDRESS: address });
  }
  const house = () => operator.call('GET /api/operator/house');
  const statuses = async () => (await house()).withdrawals.map(({ status }) => status);
  return { hunch, operator, host, payTo, house, statuses };
}

test("the house pays out once for each id, to the host's address, and every operator is told", async () => {
  const { hunch, operator, host, payTo, house, statuses } = await fundedHouse();
  const request = { id: 'q1', amount: '30.000001', reason };
  expect((await refusal(operator.call(PAY_OUT, request))).code).toBe('no_house_address');
  await payTo(Keypair.generate().publicKey.toBase58());
  expect((await refusal(operator.call(PAY_OUT, request))).code).toBe('no_token_account');
  await payTo(host.address);
  const other = await newOperator(hunch);
  const before = await hunch.visitor.call('GET /api/reserves');

  const answers = await Promise.all([1, 2].map(() => operator.call(PAY_OUT, request)));
  const paid = { id: 'q1', amount: '30.000001', walletAddress: host.address };
  expect(answers).toMatchObject([paid, paid]);
  await other.call(PAY_OUT, { ...request, amount: '9.999999' });
  await expect.poll(statuses).toEqual(['completed', 'completed']);

  expect(await host.usdc()).toBe(usd(41));
  expect(await house()).toMatchObject({ cash: '60', inPools: '0', feesEarned: '0' });
  expect((await refusal(operator.call(PAY_OUT, { ...request, amount: 1 }))).code).toBe('id_reused');
  const left = String(Number(before.owed) - 40);
  await expect
    .poll(() => hunch.visitor.call('GET /api/reserves'))
    .toMatchObject({ onChain: left, owed: left });
  const log = await operator.call('GET /api/operator/actions');
  expect(log.filter(({ action }) => action === 'withdraw_house')).toMatchObject([
    { operator: other.user.handle, amount: '9.999999', reason },
    { operator: operator.user.handle, amount: '30.000001', reason },
  ]);
  const told = (await other.call('GET /api/notices', {})).map(({ title }) => title);
  expect(told.filter((title) => title === 'The house is paying out $30.000001')).toHaveLength(1);
  expect(await hunch.audit()).toEqual([]);
});

test("a rogue operator can send the house's money nowhere but to the host", async () => {
  const { hunch, operator, host, payTo, house, statuses } = await fundedHouse();
  await payTo(host.address);
  const own = await hunch.wallet(usd(1));
  await operator.prove(own);

  const tooMuch = operator.call(PAY_OUT, { id: 'all', amount: '100.000001', reason });
  expect((await refusal(tooMuch)).message).toContain('The house has only $100 in cash.');
  await operator.post('/api/operator/house/withdrawals', {
    ...{ id: 'mine', amount: 10, reason },
    ...{ walletAddress: own.address, address: own.address },
  });
  await expect.poll(statuses).not.toContain('pending');
  expect(await own.usdc()).toBe(usd(1));

  // After a restore, a withdrawal that the backup lacks has to be charged to somebody.
  const txSignature = '1'.repeat(64);
  const outflow = { signature: txSignature, slot: 1, amount: usd(50), recipient: own.address };
  await hunch.deps.ledger.submit(recordOutflow({ ...outflow, memos: ['hunch-withdrawal:lost'] }));
  const { cash } = await house();
  const charge = { txSignature, reason, accountId: HOUSE_ID };
  const charged = operator.call('POST /api/operator/strays/:txSignature/settle', charge);
  expect((await refusal(charged)).message).toContain('The house pays only');
  expect((await house()).cash).toBe(cash);
});

test("the house's address cannot be the cold wallet, which counts in the reserves", () => {
  const address = Keypair.generate().publicKey.toBase58();
  const env = { HUNCH_HOUSE_ADDRESS: address, HUNCH_COLD_ADDRESS: address };
  expect(() => readSettings(env)).toThrow('HUNCH_HOUSE_ADDRESS is the cold wallet');
});
