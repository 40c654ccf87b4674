import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import manifest from '../package.json' with { type: 'json' };
import { COMMANDS, type Command, type PrepareApp } from './cli/commands.ts';
import { helpText, usageOf } from './cli/help.ts';
import { quietenOutput } from './cli/output.ts';
import { stopRequests } from './cli/stopping.ts';
import { withSettingsFile } from './platform/setting-sources.ts';
import { readSettings, SETTING_NAMES, type Environment } from './platform/settings.ts';
import { StartupError } from './platform/startup-error.ts';

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  settings: { type: 'string' },
} as const;

function commandOf(words: string[]): Command | undefined {
  return COMMANDS.find(({ name }) => name.every((word, index) => word === words[index]));
}

function environmentWith(file: string | boolean | undefined): Environment {
  if (file === undefined) return process.env;
  if (typeof file !== 'string' || file === '') throw new StartupError('--settings needs a file.');
  return withSettingsFile(process.env, file, SETTING_NAMES);
}

async function run(args: string[], signal: AbortSignal, prepareApp?: PrepareApp): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false });
  if (values.help || values.version || positionals[0] === 'help') {
    const topic = commandOf(positionals[0] === 'help' ? positionals.slice(1) : positionals);
    console.log(values.version ? manifest.version : helpText(topic));
    return;
  }
  const unknown = Object.keys(values).find((name) => !Object.hasOwn(OPTIONS, name));
  if (unknown !== undefined) {
    const option = `${unknown.length > 1 ? '--' : '-'}${unknown}`;
    throw new StartupError(`Unknown option "${option}". See hunch --help.`);
  }

  const words = positionals.length > 0 ? positionals : ['start'];
  const command = commandOf(words);
  if (!command) throw new StartupError(`Unknown command "${words.join(' ')}". See hunch --help.`);
  const operands = words.slice(command.name.length);
  const required = command.operands.filter((operand) => !operand.startsWith('['));
  if (operands.length < required.length || operands.length > command.operands.length) {
    throw new StartupError(`Usage: hunch ${usageOf(command)}`);
  }
  const env = environmentWith(values.settings);
  if ('runWithoutSettings' in command) await command.runWithoutSettings(env, ...operands);
  else await command.run({ settings: readSettings(env), signal, prepareApp }, ...operands);
}

/** Runs a command and ends the process. Without `prepareApp`, the server has only the API. */
export async function main(args: string[], prepareApp?: PrepareApp): Promise<never> {
  quietenOutput();
  const signal = stopRequests();
  try {
    await run(args, signal, prepareApp);
  } catch (error) {
    if (!signal.aborted) console.error(error instanceof StartupError ? error.message : error);
    process.exitCode = 1;
  }
  // Pipes take their text a little at a time, and exit() would cut it off.
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((resolve) => stream.write('', resolve));
  }
  process.exit();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main(process.argv.slice(2));
