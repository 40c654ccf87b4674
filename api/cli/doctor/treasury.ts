import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LAMPORTS_PER_SOL } from '@solana/web3.js';
import type { Settings } from '../../platform/config/settings.ts';
import { toDecimal } from '../../shared/money.ts';
import type { Chain } from '../../solana/index.ts';
import { readKeyFile } from '../../solana/key-file.ts';
import { readTokenAccount, tokenAccountOf, type TokenAccount } from '../../solana/tokens.ts';
import {
  GENERATED_KEY_FILE,
  lamportsToOpenAccount,
  readTreasuryAccounts,
} from '../../solana/treasury.ts';
import { examine, fail, ok, skip, warn, type Finding, type Verdict } from './findings.ts';

type Treasury = Pick<Chain, 'rpc' | 'cluster' | 'usdcMint' | 'depositAddress'>;

const READABLE_BY_ALL = 0o004;

const inSol = (lamports: number): string =>
  `${(lamports / LAMPORTS_PER_SOL).toLocaleString('en-US', { maximumFractionDigits: 9 })} SOL`;

export async function usdcAccountOf(
  treasury: Omit<Treasury, 'cluster'>,
): Promise<TokenAccount | null> {
  const { rpc, depositAddress, usdcMint } = treasury;
  return readTokenAccount((await rpc.account(tokenAccountOf(depositAddress, usdcMint))).account);
}

export async function examineKey(
  settings: Settings,
): Promise<{ finding: Finding; address: string | undefined }> {
  const file = settings.treasuryKeyFile ?? join(settings.dataDir, GENERATED_KEY_FILE);
  let address: string | undefined;
  const finding = await examine('Treasury key', () => {
    if (!settings.treasuryKeyFile && !existsSync(file)) return skip('The first start makes one.');
    address = readKeyFile(file).publicKey.toBase58();
    const text = `The deposit address is ${address}.`;
    return process.platform !== 'win32' && statSync(file).mode & READABLE_BY_ALL
      ? warn(`${text} The file's mode lets every user read it: run chmod 600 on ${file}.`)
      : ok(text);
  });
  return { finding, address };
}

export async function checkSol(treasury: Treasury): Promise<Verdict> {
  const { rpc, cluster, depositAddress } = treasury;
  if (cluster === 'localnet') return ok('In practice mode Hunch tops it up at each start.');
  const { lamports, lowOnSol, payoutsLeft } = await readTreasuryAccounts(treasury);
  const has = `It has ${inSol(lamports)}`;
  const remedy = `Send SOL on ${cluster} to ${depositAddress}.`;

  const needed = (await usdcAccountOf(treasury)) ? 0 : await lamportsToOpenAccount(rpc);
  if (lamports < needed) {
    return fail(`${has}, and needs ${inSol(needed)} to open its USDC account. ${remedy}`);
  }
  if (payoutsLeft === 0) return fail(`${has}, too little to pay for a withdrawal. ${remedy}`);
  const text = `${has}, the fees of about ${payoutsLeft.toLocaleString('en-US')} withdrawals.`;
  return lowOnSol ? warn(`${text} ${remedy}`) : ok(text);
}

export async function checkUsdcAccount(treasury: Treasury, isNewLedger: boolean): Promise<Verdict> {
  const account = await usdcAccountOf(treasury);
  if (!account) return ok('The first start opens its USDC account.');
  if (account.owner !== treasury.depositAddress) {
    return fail(`Its USDC account has been given away to ${account.owner}. Use a new key.`);
  }
  if (account.frozen) return fail("Its USDC account is frozen, which only USDC's issuer can undo.");
  const text = `It holds ${toDecimal(account.amount)} USDC.`;
  return isNewLedger && account.amount > 0n
    ? warn(
        `${text} The database is new, and would credit its past deposits again. Check MONGODB_URI, restore a backup, or use a new key.`,
      )
    : ok(text);
}
