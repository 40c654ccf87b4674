import type { Logger } from 'pino';
import { Bank, notRun, type Simulation } from './bank.ts';
import { Blocks } from './blocks.ts';
import { preflightFailure, type TransactionError } from './failures.ts';
import { genesisAccounts, loadGenesis, type Genesis } from './genesis.ts';
import { History } from './history.ts';
import type { Wire } from './wire.ts';

export interface ValidatorOptions {
  folder: string;
  log: Logger;
  /** Lets a new chain stand in for a real cluster, whose mint it then has too. */
  genesisHash?: string;
}

/** A whole chain in one process. Each call runs to its end, disk included, before the next. */
export class Validator {
  readonly genesis: Genesis;
  readonly blocks: Blocks;
  readonly history: History;
  readonly bank = new Bank();

  constructor({ folder, log, genesisHash }: ValidatorOptions) {
    this.genesis = loadGenesis(folder, genesisHash);
    this.blocks = new Blocks(folder, this.genesis.hash);
    this.history = new History(folder, log);
    this.bank.put(genesisAccounts(this.genesis));
    this.bank.put(this.history.accounts);
  }

  /**
   * Each transaction has a slot of its own, so what was read at a slot stays true of that slot.
   * Only time raises the height, so a rush of transactions expires no blockhash.
   */
  slot(height = this.blocks.height()): number {
    return height + this.history.count;
  }

  /** Without a preflight, a transaction that cannot land is dropped in silence. */
  submit(wire: Wire, { preflight }: { preflight: boolean }): string {
    const slot = this.slot() + 1;
    if (preflight) {
      const { err, logs } = this.simulate(wire, { sigVerify: true, replaceRecentBlockhash: false });
      if (err) throw preflightFailure(err, logs);
    }
    if (preflight || !this.screen(wire)) {
      const { signature, bytes } = wire;
      const blockTime = Math.floor(Date.now() / 1000);
      this.bank.run(wire, slot, (effects) =>
        this.history.add({
          signature,
          slot,
          blockTime,
          wire: bytes.toString('base64'),
          ...effects,
        }),
      );
    }
    return wire.signature;
  }

  /** With another blockhash it would be another transaction, so neither expired nor a repeat. */
  simulate(
    wire: Wire,
    options: { sigVerify: boolean; replaceRecentBlockhash: boolean },
  ): Simulation {
    const err = options.replaceRecentBlockhash ? undefined : this.screen(wire);
    return err ? notRun(err) : this.bank.simulate(wire, this.slot() + 1, options);
  }

  private screen({ message, signature }: Wire): TransactionError | undefined {
    if (!this.blocks.isValid(message.recentBlockhash)) return 'BlockhashNotFound';
    return this.history.numberOf(signature) === undefined ? undefined : 'AlreadyProcessed';
  }
}
