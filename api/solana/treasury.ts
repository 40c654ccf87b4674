import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ACCOUNT_SIZE, createAssociatedTokenAccountIdempotentInstruction } from '@solana/spl-token';
import { Keypair, LAMPORTS_PER_SOL, PublicKey } from '@solana/web3.js';
import type { Logger } from 'pino';
import { readOrCreate } from '../platform/files.ts';
import { StartupError } from '../platform/startup-error.ts';
import type { Chain, ChainOptions } from './chain.ts';
import { readKeyFile } from './key-file.ts';
import { PRIORITY_FEE } from './payouts.ts';
import { fatesOf, sign } from './sending.ts';
import { readTokenAccount } from './tokens.ts';

export const GENERATED_KEY_FILE = 'treasury.json';
const SIGNATURE_FEE = 5_000;
/** Enough for about 1,400 payouts. */
const LOW_LAMPORTS = LAMPORTS_PER_SOL / 100;
const CREATION_TIMEOUT_MS = 120_000;

export async function loadTreasury(options: ChainOptions): Promise<Keypair> {
  const { cluster, dataDir, treasuryKeyFile } = options;
  if (treasuryKeyFile !== undefined) return readKeyFile(treasuryKeyFile);
  if (cluster !== 'localnet') {
    throw new StartupError(`HUNCH_TREASURY_KEY_FILE must be set on ${cluster}`);
  }
  const path = join(dataDir, GENERATED_KEY_FILE);
  await readOrCreate(path, () => JSON.stringify([...Keypair.generate().secretKey]));
  return readKeyFile(path);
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
    if (!tokens || lamports < LOW_LAMPORTS) await chain.practice.fund(chain.depositAddress, 0n);
    return;
  }
  if (!tokens) await createDepositTokenAccount(chain, lamports);
  if (lamports < LOW_LAMPORTS) {
    log.warn(`The treasury ${chain.depositAddress} is low on SOL, which pays for withdrawals`);
  }
}

/** The SOL from which the treasury pays its fees. It must also keep enough to be exempt from rent. */
export async function readFeeMoney(
  chain: Pick<Chain, 'rpc' | 'depositAddress'>,
): Promise<{ lamports: number; lowOnSol: boolean; payoutsLeft: number }> {
  const { rpc, depositAddress } = chain;
  const lamports = (await rpc.account(depositAddress)).account?.lamports ?? 0;
  const spare = Math.max(0, lamports - (await rpc.rentExemption(0)));
  const payoutsLeft = Math.floor(spare / (SIGNATURE_FEE + PRIORITY_FEE));
  return { lamports, lowOnSol: lamports < LOW_LAMPORTS, payoutsLeft };
}
