import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MINT_SIZE, MintLayout, TOKEN_PROGRAM_ID } from '@solana/spl-token';
import { Keypair, LAMPORTS_PER_SOL, SystemProgram } from '@solana/web3.js';
import bs58 from 'bs58';
import { z } from 'zod';
import { StartupError } from '../../platform/startup-error.ts';
import { DECIMALS } from '../../shared/money.ts';
import { usdcMintOf } from '../networks.ts';
import { writeDurably } from './durable-file.ts';
import type { StoredAccount } from './records.ts';

export interface Genesis {
  hash: string;
  usdcMint: string;
  /** Holds all the SOL, and mints and freezes the USDC. */
  authority: Keypair;
}

const FORMAT = 1;
/** As much as a JSON number holds exactly. */
const ALL_LAMPORTS = 9_000_000 * LAMPORTS_PER_SOL;

const genesisFile = z.object({
  format: z.literal(FORMAT),
  hash: z.string(),
  authority: z.string(),
});

export function loadGenesis(folder: string, hashIfNew = bs58.encode(randomBytes(32))): Genesis {
  const path = join(folder, 'genesis.json');
  if (!existsSync(path)) {
    const authority = bs58.encode(Keypair.generate().secretKey);
    writeDurably(path, JSON.stringify({ format: FORMAT, hash: hashIfNew, authority }));
  }
  try {
    const { hash, authority } = genesisFile.parse(JSON.parse(readFileSync(path, 'utf8')));
    const usdcMint = usdcMintOf(hash);
    return { hash, usdcMint, authority: Keypair.fromSecretKey(bs58.decode(authority)) };
  } catch {
    throw new StartupError(`${path} is damaged, or was written by a newer Hunch`);
  }
}

/** The accounts that exist before the first transaction. */
export function genesisAccounts({ usdcMint, authority }: Genesis): [string, StoredAccount][] {
  const mint = Buffer.alloc(MINT_SIZE);
  MintLayout.encode(
    {
      mintAuthorityOption: 1,
      mintAuthority: authority.publicKey,
      supply: 0n,
      decimals: DECIMALS,
      isInitialized: true,
      freezeAuthorityOption: 1,
      freezeAuthority: authority.publicKey,
    },
    mint,
  );
  const system = SystemProgram.programId.toBase58();
  const token = TOKEN_PROGRAM_ID.toBase58();
  return [
    [authority.publicKey.toBase58(), { lamports: ALL_LAMPORTS, owner: system, data: '' }],
    [usdcMint, { lamports: LAMPORTS_PER_SOL, owner: token, data: mint.toString('base64') }],
  ];
}
