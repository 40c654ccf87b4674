// Deposits to personal addresses, and what the host does with the cold wallet.
import { internalTransfers, walletBalances } from '../../features/custody/index.ts';
import { depositIdOf } from '../../features/deposits/index.ts';
import { withdrawals } from '../../features/withdrawals/index.ts';
import { CENT, max, min, ONE, sum, type Micros } from '../../shared/money.ts';
import { COLD, personalWalletOf, TREASURY } from './cluster.ts';
import { EXCHANGE } from './funding.ts';
import type { Action, World } from './world.ts';

const HOST_LOOKS_EVERY_MS = 4_000;

/** Now and then to an address that was asked for long ago, or of dust, or of a round amount. */
export const depositToOwnAddress: Action = (world, trader) => {
  const { scene, notes, cluster } = world;
  const { chance, clock } = scene;
  const { wallet: to, row } = personalWalletOf(trader);
  const askedAt = chance.of(0.7) ? scene.now : 0;
  notes.addresses.set(row._id, { ...row, ...notes.addresses.get(row._id), askedAt });

  const signature = `transfer-${world.newId()}`;
  const amount = chance.pick([chance.amount(1n, CENT), 100n * ONE, chance.amount(ONE, 900n * ONE)]);
  scene.count('command: deposit to a personal address');
  world.owners.set(depositIdOf(signature, to.tokenAccount), trader.id);
  clock.after(chance.below(2_000), () =>
    cluster.land({ signature, from: EXCHANGE, to, amount, memo: null }, chance.of(0.03)),
  );
};

function sendFromCold(world: World, wanted: Micros): void {
  const amount = min(wanted, world.cluster.balanceOf(COLD));
  if (amount <= 0n) return;
  const signature = `return-${world.newId()}`;
  world.cluster.land({ signature, from: COLD, to: TREASURY, amount, memo: null }, false);
}

/** The host proves the cold wallet, and brings back what withdrawals wait for, and sometimes more. */
export function tendColdWallet(world: World): void {
  const { scene, tables, cluster } = world;
  sendFromCold(world, ONE);
  const look = (): void => {
    const waiting = tables.all(withdrawals).filter((row) => row.status === 'pending');
    const lacking = sum(waiting.map(({ amount }) => amount)) - cluster.balanceOf(TREASURY);
    if (lacking > 0n && waiting.some(({ awaitsCold }) => awaitsCold)) {
      scene.count('custody: return from the cold wallet');
      sendFromCold(world, scene.chance.of(0.2) ? cluster.balanceOf(COLD) : lacking);
    }
    scene.clock.after(HOST_LOOKS_EVERY_MS, look);
  };
  look();
}

/** What is not in the books yet of the transfers between Hunch's own wallets. */
export function unrecordedInternal({ tables, cluster }: World): string | undefined {
  for (const { signature, from, to, failed } of cluster.history.values()) {
    const isInternal = !failed && cluster.isOwn(from) && cluster.isOwn(to);
    if (isInternal && !tables.get(internalTransfers, signature)) {
      return `Transfer ${signature} between Hunch's wallets was never recorded.`;
    }
  }
  const owedToHouse = tables.all(walletBalances).some(({ amount }) => amount < 0n);
  return owedToHouse ? 'A wallet is below zero in the books.' : undefined;
}

/** As the reserves count it. */
export function heldOnChain({ tables, cluster, traders }: World): Micros {
  const sent = max(0n, tables.get(walletBalances, COLD.tokenAccount)?.amount ?? 0n);
  const personal = traders.map((trader) => cluster.balanceOf(personalWalletOf(trader).wallet));
  return cluster.balanceOf(TREASURY) + sum(personal) + min(sent, cluster.balanceOf(COLD));
}
