import type { Settings } from '../platform/settings.ts';

/** Builds the app if it has to, and answers with its folder. */
export type PrepareApp = (signal: AbortSignal) => Promise<string>;

export interface Invocation {
  settings: Settings;
  /** Aborted when the user asks Hunch to stop. */
  signal: AbortSignal;
  prepareApp: PrepareApp | undefined;
}

interface Command {
  name: string[];
  operands: string[];
  summary: string;
  run: (invocation: Invocation, ...operands: string[]) => Promise<void>;
}

/** Each is loaded when it is run, so that help and a bad setting are answered at once. */
export const COMMANDS: Command[] = [
  {
    name: ['start'],
    operands: [],
    summary: 'Serve the app and the API (the default)',
    run: async (invocation) => (await import('./start.ts')).start(invocation),
  },
  {
    name: ['operator', 'add'],
    operands: ['EMAIL'],
    summary: 'Let an existing account resolve markets',
    run: async (invocation, email) =>
      (await import('./operator.ts')).addOperator(invocation, email),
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
    run: async (invocation) => (await import('./audit.ts')).audit(invocation),
  },
  {
    name: ['backup'],
    operands: ['FILE'],
    summary: 'Copy the database as of one moment, while trading goes on',
    run: async (invocation, file) => (await import('./backup.ts')).backup(invocation, file),
  },
  {
    name: ['restore'],
    operands: ['FILE'],
    summary: 'Put a backup into an empty database',
    run: async (invocation, file) => (await import('./backup.ts')).restore(invocation, file),
  },
];

export function helpText(): string {
  const row = (usage: string, summary: string): string => `  ${usage.padEnd(20)}${summary}`;
  return [
    'Usage: hunch [command]',
    '',
    ...COMMANDS.map(({ name, operands, summary }) =>
      row([...name, ...operands].join(' '), summary),
    ),
    row('-h, --help', 'Show this text'),
    row('-v, --version', 'Show the version'),
    '',
    'Settings are environment variables, such as PORT, HUNCH_DATA_DIR and SOLANA_CLUSTER.',
    'With none, Hunch runs in practice mode. docs/hosting.md lists them all.',
  ].join('\n');
}
