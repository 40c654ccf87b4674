import type { Environment, Settings } from '../platform/settings.ts';

/** Builds the app if it has to, and answers with its folder. */
export type PrepareApp = (signal: AbortSignal) => Promise<string>;

export interface Invocation {
  settings: Settings;
  /** Aborted when the user asks Hunch to stop. */
  signal: AbortSignal;
  prepareApp: PrepareApp | undefined;
}

export type Command = {
  name: string[];
  /** One in square brackets may be left out. */
  operands: string[];
  summary: string;
  /** The further lines of its own help. */
  details?: string[];
} & (
  | { run: (invocation: Invocation, ...operands: string[]) => Promise<void> }
  | { runWithoutSettings: (env: Environment, ...operands: string[]) => Promise<void> }
);

/** Each is loaded when it is run, so that help and a bad setting are answered at once. */
export const COMMANDS: Command[] = [
  {
    name: ['start'],
    operands: [],
    summary: 'Serve the app and the API (the default)',
    details: ['Ctrl-C or SIGTERM stops it, once it has finished what it accepted.'],
    run: async (invocation) => (await import('./start.ts')).start(invocation),
  },
  {
    name: ['init'],
    operands: ['[CLUSTER]'],
    summary: 'Make the treasury key and secrets for devnet or mainnet-beta',
    details: [
      'It writes them to a new folder, hunch-CLUSTER, and never over one that exists.',
      'By default CLUSTER is SOLANA_CLUSTER, or else devnet.',
    ],
    runWithoutSettings: async (env, cluster?: string) =>
      (await import('./init.ts')).init(env, cluster),
  },
  {
    name: ['doctor'],
    operands: [],
    summary: 'Check the database, node, treasury, mail and feed, and say what to fix',
    details: ["Give it the server's settings. It changes nothing, and exits with 1 on a failure."],
    run: async (invocation) => (await import('./doctor/index.ts')).doctor(invocation),
  },
  {
    name: ['operator', 'add'],
    operands: ['EMAIL'],
    summary: 'Let an existing account resolve markets',
    details: ['On a real cluster operators cannot trade, so the account must hold no position.'],
    run: async (invocation, email) =>
      (await import('./operator.ts')).addOperator(invocation, email),
  },
  {
    name: ['two-factor', 'off'],
    operands: ['EMAIL'],
    summary: 'Stop asking an account for codes, when its owner has lost them all',
    details: ['Make sure who is asking: this is how a thief gets past the codes.'],
    run: async (invocation, email) =>
      (await import('./two-factor.ts')).turnTwoFactorOff(invocation, email),
  },
  {
    name: ['sports', 'import'],
    operands: ['FILE'],
    summary: 'Read games from a saved ESPN scoreboard or an nflverse games.csv',
    run: async (invocation, file) => (await import('./sports.ts')).importGames(invocation, file),
  },
  {
    name: ['audit'],
    operands: [],
    summary: 'Check the ledger and the reserves; exit 1 if anything is wrong',
    details: ['It reads one snapshot, so it can run beside trading.'],
    run: async (invocation) => (await import('./audit.ts')).audit(invocation),
  },
  {
    name: ['backup'],
    operands: ['FILE'],
    summary: 'Copy the database as of one moment, while trading goes on',
    details: ['docs/backups.md says what else to keep.'],
    run: async (invocation, file) => (await import('./backup.ts')).backup(invocation, file),
  },
  {
    name: ['restore'],
    operands: ['FILE'],
    summary: 'Put a backup into an empty database',
    run: async (invocation, file) => (await import('./backup.ts')).restore(invocation, file),
  },
];
