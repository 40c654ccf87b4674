// An authenticator app, written from RFC 6238 so that it checks the server's library too.
import { createHmac } from 'node:crypto';
import type { TestHunch } from './hunch.ts';
import { PASSWORD, type Trader } from './trader.ts';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
export const STEP_MS = 30_000;

export function codeAt(secret: string, time: number): string {
  const bits = secret.replace(/./g, (c) => BASE32.indexOf(c).toString(2).padStart(5, '0'));
  const key = Buffer.from(bits.match(/.{8}/g)!.map((byte) => parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(time / STEP_MS)));
  const mac = createHmac('sha1', key).update(counter).digest();
  const number = mac.readUInt32BE(mac.at(-1)! & 0xf) & 0x7fffffff;
  return String(number % 1_000_000).padStart(6, '0');
}

export class Authenticator {
  recoveryCodes: string[] = [];

  constructor(
    private readonly hunch: TestHunch,
    readonly secret: string,
  ) {}

  /** Turns two-factor codes on for the trader. */
  static async of(hunch: TestHunch, trader: Trader): Promise<Authenticator> {
    const { secret } = await trader.call('POST /api/user/two-factor/setup', { password: PASSWORD });
    const app = new Authenticator(hunch, secret);
    const answer = await trader.call('POST /api/user/two-factor/on', { code: app.next() });
    app.recoveryCodes = answer.recoveryCodes;
    return app;
  }

  /** Moves Hunch's clock on to a code that has not been used. */
  next(): string {
    this.hunch.advanceClock(STEP_MS);
    return codeAt(this.secret, this.hunch.deps.now());
  }

  /** Six digits that no step near now gives. */
  wrong(): string {
    const now = this.hunch.deps.now();
    const near = [-1, 0, 1, 2].map((steps) => codeAt(this.secret, now + steps * STEP_MS));
    return ['1', '2', '3', '4', '5'].map((d) => d.repeat(6)).find((c) => !near.includes(c))!;
  }
}
