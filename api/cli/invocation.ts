import type { Settings } from '../platform/config/settings.ts';

/** Builds the app if it has to, and answers with its folder. */
export type PrepareApp = (signal: AbortSignal) => Promise<string>;

/** A command's own options, by their names without the dashes. */
export type Options = Partial<Record<string, string | boolean>>;

export interface Invocation {
  options: Options;
  settings: Settings;
  /** Aborted when the user asks Hunch to stop. */
  signal: AbortSignal;
  prepareApp: PrepareApp | undefined;
}
