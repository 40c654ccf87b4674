import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import manifest from '../package.json' with { type: 'json' };
import { COMMANDS, helpText, type PrepareApp } from './cli/commands.ts';
import { quietenOutput } from './cli/output.ts';
import { stopRequests } from './cli/stopping.ts';
import { readSettings } from './platform/settings.ts';
import { StartupError } from './platform/startup-error.ts';

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

async function run(args: string[], signal: AbortSignal, prepareApp?: PrepareApp): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false });
  if (values.help || values.version || positionals[0] === 'help') {
    console.log(values.version ? manifest.version : helpText());
    return;
  }
  if (Object.keys(values).length > 0) {
    const option = args.find((arg) => arg.startsWith('-')) ?? '';
    throw new StartupError(`Unknown option "${option}". See hunch --help.`);
  }

  const words = positionals.length > 0 ? positionals : ['start'];
  const command = COMMANDS.find(({ name }) => name.every((word, index) => word === words[index]));
  if (!command) throw new StartupError(`Unknown command "${words.join(' ')}". See hunch --help.`);
  const operands = words.slice(command.name.length);
  if (operands.length !== command.operands.length) {
    throw new StartupError(`Usage: hunch ${[...command.name, ...command.operands].join(' ')}`);
  }
  await command.run({ settings: readSettings(process.env), signal, prepareApp }, ...operands);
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
