// Former treasury keys are stored encrypted by the present one, so a host keeps a single file.
import { Keypair } from '@solana/web3.js';
import bs58 from 'bs58';
import type { Logger } from 'pino';
import { cipherFor } from '../platform/encryption.ts';
import type { Chain } from './chain.ts';
import { tokenAccountOf } from './tokens.ts';
import { prepareTreasury } from './treasury.ts';

export function sealKeys(chain: Chain): string[] {
  const cipher = cipherFor('former treasury keys', chain);
  return chain.formerTreasuries.map(({ secretKey }) =>
    cipher.encrypt(chain.depositAddress, bs58.encode(secretKey)),
  );
}

export function unsealKeys(chain: Chain, sealed: string[]): Keypair[] {
  const cipher = cipherFor('former treasury keys', chain);
  return sealed.map((text) =>
    Keypair.fromSecretKey(bs58.decode(cipher.decrypt(chain.depositAddress, text))),
  );
}

/** The same chain after a move to this key, whose USDC account it opens. */
export async function withTreasury(chain: Chain, treasury: Keypair, log: Logger): Promise<Chain> {
  const depositAddress = treasury.publicKey.toBase58();
  const next = {
    ...chain,
    treasury,
    formerTreasuries: [...chain.formerTreasuries, chain.treasury],
    depositAddress,
    depositTokenAccount: tokenAccountOf(depositAddress, chain.usdcMint),
  };
  await prepareTreasury(next, log);
  return next;
}
