import { parseArgs } from 'node:util';
import { StartupError } from '../platform/startup-error.ts';
import { COMMANDS, type Command } from './commands.ts';

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  settings: { type: 'string' },
} as const;

export type Request =
  | { wants: 'version' }
  | { wants: 'help'; command: Command | undefined }
  | { wants: 'run'; command: Command; operands: string[]; settingsFile: string | undefined };

/** The first word tells the commands apart, so half of a name still finds its usage. */
function commandOf([first]: string[]): Command | undefined {
  return COMMANDS.find(({ usage }) => usage.split(' ')[0] === first);
}

function operandsOf({ usage }: Command, words: string[]): string[] {
  const parts = usage.split(' ');
  const name = parts.filter((part) => part === part.toLowerCase());
  const required = parts.filter((part) => !part.startsWith('['));
  const isNamed = name.every((word, index) => word === words[index]);
  if (!isNamed || words.length < required.length || words.length > parts.length) {
    throw new StartupError(`Usage: hunch ${usage}`);
  }
  return words.slice(name.length);
}

export function readArguments(args: string[]): Request {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false });
  if (values.version) return { wants: 'version' };
  if (positionals[0] === 'help') return { wants: 'help', command: commandOf(positionals.slice(1)) };
  if (values.help) return { wants: 'help', command: commandOf(positionals) };

  const unknown = Object.keys(values).find((name) => !Object.hasOwn(OPTIONS, name));
  if (unknown !== undefined) {
    const option = `${unknown.length > 1 ? '--' : '-'}${unknown}`;
    throw new StartupError(`Unknown option "${option}". See hunch --help.`);
  }
  const { settings: settingsFile } = values;
  if (typeof settingsFile === 'boolean' || settingsFile === '') {
    throw new StartupError('--settings needs a file.');
  }

  const words = positionals.length > 0 ? positionals : ['start'];
  const command = commandOf(words);
  if (!command) throw new StartupError(`Unknown command "${words.join(' ')}". See hunch --help.`);
  return { wants: 'run', command, operands: operandsOf(command, words), settingsFile };
}
