import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ACCOUNT_SIZE, createAssociatedTokenAccountIdempotentInstruction } from '@solana/spl-token';
import { LAMPORTS_PER_SOL, PublicKey, type Keypair } from '@solana/web3.js';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { StartupError } from '../platform/startup-error.ts';
import type { Chain, ChainOptions } from './chain.ts';
import { readKeyFile, readOrCreateKeyFile } from './key-file.ts';
import { PRIORITY_FEE } from './payouts.ts';
import { fatesOf, sign } from './sending.ts';
import { readTokenAccount, tokenAccountOf } from './tokens.ts';

export const GENERATED_KEY_FILE = 'treasury.json';
const SIGNATURE_FEE = 5_000;
/** Enough for about 2,700 payouts at the usual fee. */
const LOW_LAMPORTS = LAMPORTS_PER_SOL / 50;
const CREATION_TIMEOUT_MS = 120_000;

export async function loadTreasury(options: ChainOptions): Promise<Keypair> {
  const { cluster, dataDir, treasuryKeyFile } = options;
  if (treasuryKeyFile !== undefined) return readKeyFile(treasuryKeyFile);
  if (cluster !== 'localnet') {
    throw new StartupError(`HUNCH_TREASURY_KEY_FILE must be set on ${cluster}`);
  }
  return readOrCreateKeyFile(join(dataDir, GENERATED_KEY_FILE));
}

/** The treasury must itself stay exempt from rent. */
export async function lamportsToOpenAccount(rpc: Chain['rpc']): Promise<number> {
  return (await rpc.rentExemption(ACCOUNT_SIZE)) + (await rpc.rentExemption(0)) + SIGNATURE_FEE;
}

async function createDepositTokenAccount(chain: Chain, lamports: number): Promise<void> {
  const { rpc, treasury } = chain;
  const needed = await lamportsToOpenAccount(rpc);
  if (lamports < needed) {
    throw new StartupError(
      `The treasury ${chain.depositAddress} has no USDC account, and too little SOL to open one: ` +
        `send it at least ${needed / LAMPORTS_PER_SOL} SOL on ${chain.cluster}, and more for fees`,
    );
  }
  const create = createAssociatedTokenAccountIdempotentInstruction(
    treasury.publicKey,
    new PublicKey(chain.depositTokenAccount),
    treasury.publicKey,
    new PublicKey(chain.usdcMint),
  );
  const signed = sign(treasury, [create], await rpc.latestBlockhash());
  const deadline = performance.now() + CREATION_TIMEOUT_MS;
  while (performance.now() < deadline) {
    await rpc.sendTransaction(signed.base64);
    const [fate] = await fatesOf(rpc, [signed]);
    if (fate?.is === 'landed') return;
    if (fate?.is !== 'undecided') break;
    await sleep(1_000);
  }
  throw new StartupError(
    `The transaction that opens the treasury's USDC account did not land (${signed.signature}): start again`,
  );
}

/** Opens the deposit token account beforehand, or the first depositor would pay its rent. */
export async function prepareTreasury(chain: Chain, log: Logger): Promise<void> {
  const lamports = (await chain.rpc.account(chain.depositAddress)).account?.lamports ?? 0;
  const tokens = readTokenAccount((await chain.rpc.account(chain.depositTokenAccount)).account);
  if (tokens && tokens.owner !== chain.depositAddress) {
    throw new StartupError(`The treasury's USDC account has been given away to ${tokens.owner}`);
  }
  if (chain.practice) {
    if (!tokens || (lamports < LOW_LAMPORTS && !tokens.frozen))
      await chain.practice.fund(chain.depositAddress, 0n);
    return;
  }
  if (!tokens) await createDepositTokenAccount(chain, lamports);
  if (lamports < LOW_LAMPORTS) {
    log.warn(`The treasury ${chain.depositAddress} is low on SOL, which pays for withdrawals`);
  }
}

export interface TreasuryAccounts {
  /** The SOL from which it pays its fees. */
  lamports: number;
  lowOnSol: boolean;
  /** At the usual fee. It must also keep enough to be exempt from rent. */
  payoutsLeft: number;
  /** Whether USDC's issuer has frozen its token account. */
  frozen: boolean;
}

/** By treasury. Rent only ever falls, so a figure that has aged errs on the safe side. */
const walletRents = new LRUCache<string, number>({ max: 16 });

/** One call to the node, after the first time. */
export async function readTreasuryAccounts(
  chain: Pick<Chain, 'rpc' | 'depositAddress' | 'usdcMint'>,
): Promise<TreasuryAccounts> {
  const { rpc, depositAddress, usdcMint } = chain;
  const rent = walletRents.get(depositAddress) ?? (await rpc.rentExemption(0));
  walletRents.set(depositAddress, rent);
  const [wallet, tokens = null] = await rpc.accounts([
    depositAddress,
    tokenAccountOf(depositAddress, usdcMint),
  ]);
  const lamports = wallet?.lamports ?? 0;
  return {
    lamports,
    lowOnSol: lamports < LOW_LAMPORTS,
    payoutsLeft: Math.floor(Math.max(0, lamports - rent) / (SIGNATURE_FEE + PRIORITY_FEE)),
    frozen: readTokenAccount(tokens)?.frozen ?? false,
  };
}
