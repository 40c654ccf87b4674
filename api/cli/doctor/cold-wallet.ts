import type { Settings } from '../../platform/config/settings.ts';
import { toDecimal } from '../../shared/money.ts';
import type { Chain } from '../../solana/index.ts';
import { fail, ok, warn, type Verdict } from './findings.ts';
import { usdcAccountOf } from './treasury.ts';

/** `proven` is undefined if the database was not read. */
export async function checkColdWallet(
  { coldAddress, hotLimit }: Settings,
  treasury: Pick<Chain, 'rpc' | 'usdcMint' | 'depositAddress'>,
  proven: string[] | undefined,
): Promise<Verdict> {
  if (coldAddress === null) return ok('None is set, so all the money is under the treasury key.');
  if (coldAddress === treasury.depositAddress) {
    return fail('HUNCH_COLD_ADDRESS is the treasury, but it must be another wallet.');
  }
  const account = await usdcAccountOf({ ...treasury, depositAddress: coldAddress });
  if (proven && !proven.includes(coldAddress)) {
    return warn(
      `Nothing goes to ${coldAddress} until it has proved itself. With Hunch running, send any amount of USDC from it to ${treasury.depositAddress}.`,
    );
  }
  if (account?.owner !== coldAddress || account.frozen) {
    return fail(`The USDC account of ${coldAddress} is closed, frozen or given away.`);
  }
  const text = `It holds ${toDecimal(account.amount)} USDC.`;
  return hotLimit === null
    ? warn(`${text} Nothing is sent there until HUNCH_HOT_LIMIT is set.`)
    : ok(`${text} The treasury keeps ${toDecimal(hotLimit)}.`);
}
