// Things that happen to a local chain's treasury behind Hunch's back.
import { createFreezeAccountInstruction, createThawAccountInstruction } from '@solana/spl-token';
import { PublicKey, SystemProgram } from '@solana/web3.js';
import type { TestHunch } from './hunch.ts';
import { TestWallet } from './wallet.ts';

const SIGNATURE_FEE = 5_000;

/** As USDC's issuer can. */
export async function setTreasuryFrozen({ url, deps: { chain } }: TestHunch, frozen: boolean) {
  const { authority } = chain.practice!.local!;
  const issuer = new TestWallet(`${url}/api/solana/rpc`, chain.usdcMint, authority);
  const change = frozen ? createFreezeAccountInstruction : createThawAccountInstruction;
  const [account, mint] = [new PublicKey(chain.depositTokenAccount), new PublicKey(chain.usdcMint)];
  await issuer.send([change(account, mint, authority.publicKey)]);
}

/** Leaves the treasury its rent and so many lamports more. */
export async function drainTreasurySol({ url, deps: { chain } }: TestHunch, spare = 0) {
  const { rpc, treasury, usdcMint, depositAddress } = chain;
  const held = (await rpc.account(depositAddress)).account!.lamports;
  const lamports = held - (await rpc.rentExemption(0)) - SIGNATURE_FEE - spare;
  const toPubkey = chain.practice!.local!.authority.publicKey;
  const transfer = SystemProgram.transfer({ fromPubkey: treasury.publicKey, toPubkey, lamports });
  await new TestWallet(`${url}/api/solana/rpc`, usdcMint, treasury).send([transfer]);
}
