import { Keypair } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { addressOf, payAll } from '../../api/testing/custody.ts';
import { TestWallet } from '../../api/testing/wallet.ts';
import { withdrawer } from '../../api/testing/withdrawer.ts';
import { checkAtEveryWidth, see, usd, useApp } from './harness.ts';

const key = Keypair.generate();
const { hunch, visit } = useApp({
  env: { HUNCH_COLD_ADDRESS: key.publicKey.toBase58(), HUNCH_HOT_LIMIT: '100' },
});

test('the console says where the money is and what to bring back, and the public page agrees', async () => {
  const { usdcMint, depositAddress, practice } = hunch.deps.chain;
  const operator = await hunch.operator();
  const { ann, withdraw, look } = await withdrawer(hunch, usd(900));
  const cold = new TestWallet(`${hunch.url}/api/solana/rpc`, usdcMint, key);
  await practice!.fund(cold.address, usd(51));
  await cold.transfer(depositAddress, usd(1));

  const [address, sender] = [await addressOf(ann), await hunch.wallet()];
  await payAll(sender, { [address]: usd(0.75) });
  const mint = await sender.createToken(usd(20));
  const before = [sender.openTokenAccount(address, mint)];
  await sender.transfer(address, usd(12.5), { mint, before });
  const treasury = () => operator.call('GET /api/operator/treasury');
  await expect.poll(treasury).toMatchObject({ hot: '100', unswept: '0.75' });
  await expect.poll(() => operator.call('GET /api/operator/other-tokens')).toHaveLength(1);

  const page = await visit('/reserves', { as: operator });
  await see(page.getByLabel('Where the USDC is'), /\$100.00[^]*\$1,000,801.00 counted[^]*\$0.75/);
  await checkAtEveryWidth(page, 'reserves with a cold wallet');

  await withdraw({ amount: '400' });
  await expect.poll(look).toHaveProperty('delayReason');
  await page.goto('/operator?tab=money');
  await see(page.getByText('Bring back 299.25 USDC from the cold wallet'));
  await see(page.getByRole('region', { name: 'Other tokens' }), '12.5 of another token');
  await checkAtEveryWidth(page, 'console with a cold wallet');
});
