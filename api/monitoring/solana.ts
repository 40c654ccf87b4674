import { LAMPORTS_PER_SOL } from '@solana/web3.js';
import { Counter, Gauge, type Registry } from 'prom-client';
import type { Deps } from '../features/deps.ts';
import { lastHealth, type TreasuryHealth } from '../features/withdrawals/index.ts';
import { withoutWaiting } from './without-waiting.ts';

export function meterTreasury(registry: Registry, { db }: Deps): void {
  function gauge(name: string, help: string, figure: (health: TreasuryHealth) => number): void {
    new Gauge({
      name,
      help,
      registers: [registry],
      async collect() {
        const health = await withoutWaiting(lastHealth(db));
        // A zero would read as a treasury that is empty, or as one that is not frozen.
        if (health) this.set(figure(health));
        else this.remove();
      },
    });
  }
  gauge('hunch_treasury_sol', "The treasury's SOL", ({ lamports }) => lamports / LAMPORTS_PER_SOL);
  gauge(
    'hunch_treasury_payouts_left',
    'Withdrawals that its SOL pays for at the usual fee',
    ({ payoutsLeft }) => payoutsLeft,
  );
  gauge('hunch_treasury_low_on_sol', '1 while it needs more SOL', ({ lowOnSol }) =>
    Number(lowOnSol),
  );
  gauge('hunch_treasury_frozen', '1 while its USDC account is frozen', ({ frozen }) =>
    Number(frozen),
  );
}

export function meterNodeCalls(registry: Registry, { chain }: Deps): void {
  const { usage } = chain.budget;
  new Counter({
    name: 'hunch_node_calls_total',
    help: 'Calls to the Solana node',
    labelNames: ['priority'],
    registers: [registry],
    collect() {
      this.reset();
      for (const priority of ['money', 'visitor'] as const) this.inc({ priority }, usage[priority]);
    },
  });
  new Counter({
    name: 'hunch_node_calls_refused_total',
    help: "Visitors' calls for which the budget had no room",
    registers: [registry],
    collect() {
      this.reset();
      this.inc(usage.refused);
    },
  });
}
