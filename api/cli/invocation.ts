import type { Settings } from '../platform/config/settings.ts';

/** Builds the app if it has to, and answers with its folder. */
export type PrepareApp = (signal: AbortSignal) => Promise<string>;

export interface Invocation {
  settings: Settings;
  /** Aborted when the user asks Hunch to stop. */
  signal: AbortSignal;
  prepareApp: PrepareApp | undefined;
}
