import { setTimeout as sleep } from 'node:timers/promises';
import { Gauge, type Registry } from 'prom-client';
import type { Deps } from '../features/deps.ts';
import { lastReservesCheck, type ReservesCheck } from '../features/reserves/index.ts';
import { toDecimal } from '../shared/money.ts';

/** The other metrics matter most while the database is away, so they do not wait long for it. */
const PATIENCE_MS = 2_000;

export function meterReserves(registry: Registry, { db, now }: Deps): void {
  const registers = [registry];
  const lastCheck = (): Promise<ReservesCheck | null> =>
    Promise.race([
      lastReservesCheck(db).catch(() => null),
      sleep(PATIENCE_MS, null, { ref: false }),
    ]);

  new Gauge({
    name: 'hunch_reserves_usdc',
    help: 'USDC on chain, and owed, at the last check of the reserves',
    labelNames: ['side'],
    registers,
    async collect() {
      const check = await lastCheck();
      this.reset();
      if (!check) return;
      this.set({ side: 'on_chain' }, Number(toDecimal(check.onChain)));
      this.set({ side: 'owed' }, Number(toDecimal(check.owed)));
    },
  });
  new Gauge({
    name: 'hunch_reserves_check_age_seconds',
    help: 'Age of the last check of the reserves',
    registers,
    async collect() {
      const check = await lastCheck();
      this.set(check ? (now() - check.checkedAt) / 1000 : Infinity);
    },
  });
}
