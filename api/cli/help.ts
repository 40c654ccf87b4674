import { COMMANDS, type Command, type Option } from './commands.ts';

const OPTIONS = [
  ['--settings FILE', 'Read settings from a file of NAME=value lines'],
  ['-h, --help', 'Show this text, or more about one command'],
  ['-v, --version', 'Show the version'],
] as const;

const USAGE_WIDTH = Math.max(...COMMANDS.map(({ usage }) => usage.length));

const row = (usage: string, summary: string): string =>
  `  ${usage.padEnd(USAGE_WIDTH)}  ${summary}`;

const spelling = ({ name, value }: Option): string => (value ? `--${name} ${value}` : `--${name}`);

export function helpText(command?: Command): string {
  if (command) {
    const [summary, ...details] = command.help;
    const { usage, options = [] } = command;
    const required = options.filter(({ isRequired }) => isRequired).map(spelling);
    const rows = options.map((option) => row(spelling(option), option.help));
    return [
      ['Usage: hunch', usage, ...required].join(' '),
      '',
      `${summary}.`,
      ...details,
      ...(rows.length > 0 ? ['', ...rows] : []),
    ].join('\n');
  }
  return [
    'Usage: hunch [command] [options]',
    '',
    ...COMMANDS.map(({ usage, help }) => row(usage, help[0])),
    '',
    ...OPTIONS.map(([usage, summary]) => row(usage, summary)),
    '',
    'Settings are environment variables, such as PORT, HUNCH_DATA_DIR and SOLANA_CLUSTER.',
    'With none, Hunch runs in practice mode. docs/hosting.md lists them all.',
  ].join('\n');
}
