import { Gauge, type Registry } from 'prom-client';
import type { Deps } from '../features/deps.ts';
import { lastReservesCheck, type ReservesCheck } from '../features/reserves/index.ts';
import { readColdNeed } from '../features/treasury/index.ts';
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
    name: 'hunch_wallet_usdc',
    help: 'USDC in the treasury, at personal addresses and in cold wallets, at the last check',
    labelNames: ['wallet'],
    registers,
    async collect() {
      const check = await lastCheck();
      this.reset();
      for (const [wallet, amount] of Object.entries(check?.wallets ?? {})) {
        this.set({ wallet }, Number(toDecimal(amount)));
      }
    },
  });
  new Gauge({
    name: 'hunch_cold_needed_usdc',
    help: 'USDC that waiting withdrawals need from the cold wallet',
    registers,
    async collect() {
      const need = await withoutWaiting(readColdNeed(db));
      this.set(need === null ? NaN : Number(toDecimal(need)));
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
