import { Gauge, type Registry } from 'prom-client';
import type { Deps } from '../features/deps.ts';
import { lastReservesCheck, type ReservesCheck } from '../features/reserves/index.ts';
import { toDecimal } from '../shared/money.ts';
import { withoutWaiting } from './without-waiting.ts';

export function meterReserves(registry: Registry, { db, now }: Deps): void {
  const registers = [registry];
  const lastCheck = (): Promise<ReservesCheck | null> => withoutWaiting(lastReservesCheck(db));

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
