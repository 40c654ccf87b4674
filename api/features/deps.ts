import type { Connection } from 'mongoose';
import type { Logger } from 'pino';
import type { Exchange } from '../exchange/index.ts';
import type { Route } from '../http/route.ts';
import type { Job } from '../platform/async/jobs.ts';
import type { Settings } from '../platform/config/settings.ts';
import type { Outbox } from '../platform/mail/index.ts';
import type { Clock } from '../platform/time/clock.ts';
import type { Chain } from '../solana/index.ts';

/** What a running Hunch gives to its features. */
export interface Deps {
  settings: Settings;
  log: Logger;
  db: Connection;
  ledger: Exchange;
  chain: Chain;
  mail: Outbox;
  clock: Clock;
  /** Milliseconds since 1970, with no jumps. Tests move this clock. */
  now: () => number;
  /** Runs a background job without waiting for its turn. */
  wake: (job: string) => void;
}

/** What a feature adds to a running Hunch. */
export interface Feature {
  routes?: Route[];
  jobs?: Job[];
}
