// Where the text of a setting comes from: the environment, a file of settings or a secret's own file.
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { path } from './setting-types.ts';
import { codeOf, StartupError } from './startup-error.ts';

export type Environment = Record<string, string | undefined>;

const MAX_FILE_KB = 64;
const ASSIGNMENT = /^(?:export\s+)?(\w+)\s*=(?:\s*"(.*?)"|\s*'(.*?)'|(?!\s*["'])(.*?))(?:\s+#.*)?$/;
const NAMES_A_PATH = /_(FILE|DIR)$/;

/** Its errors quote neither the path nor the text, since a secret may stand in the place of either. */
function readText(file: string, source: string): string {
  const refuse = (reason: string): StartupError =>
    new StartupError(`The file that ${source} names ${reason}.`);
  try {
    if (statSync(file).size > MAX_FILE_KB * 1024) throw refuse(`is larger than ${MAX_FILE_KB} KB`);
    const text = readFileSync(file, 'utf8');
    if (text.includes('\0')) throw refuse('is not UTF-8 text');
    return text;
  } catch (error) {
    throw error instanceof StartupError
      ? error
      : refuse(`cannot be read (${String(codeOf(error))})`);
  }
}

/** Each setting that is not empty. A secret may be in the file that `NAME_FILE` names. */
export function gatherSettings(
  env: Environment,
  names: readonly string[],
  secrets: ReadonlySet<string>,
): Environment {
  const given: Environment = {};
  for (const name of names) {
    const direct = env[name]?.trim();
    const file = secrets.has(name) && env[`${name}_FILE`]?.trim();
    const stored = file && readText(path.parse(file), `${name}_FILE`).trim();
    if (direct && stored) throw new StartupError(`Set ${name} or ${name}_FILE, but not both.`);
    const text = direct || stored;
    if (text) given[name] = text;
    // Hunch would go on with a new, embedded database, and credit every old deposit again.
    else if (file && name === 'MONGODB_URI') {
      throw new StartupError('The file that MONGODB_URI_FILE names is empty.');
    }
  }
  return given;
}

function readAssignments(file: string, names: string[]): Map<string, string> {
  const lines = readText(path.parse(file), '--settings').split(/\r\n?|\n/);
  const values = new Map<string, string>();
  for (const [index, line] of lines.map((text) => text.trim()).entries()) {
    if (line === '' || line.startsWith('#')) continue;
    const refuse = (fault: string): StartupError =>
      new StartupError(`Line ${index + 1} of ${file} ${fault}.`);
    const [, name, double, single, bare] = ASSIGNMENT.exec(line) ?? [];
    if (name === undefined) throw refuse('must have the form NAME=value');
    if (!names.includes(name)) throw refuse('names no setting. docs/hosting.md lists them');
    if (values.has(name)) throw refuse(`sets ${name} a second time`);
    values.set(name, (double ?? single ?? bare ?? '').trim());
  }
  if (values.size === 0) throw new StartupError(`${file} holds no setting.`);
  return values;
}

/** The environment, over a file of `NAME=value` lines whose paths start from its own folder. */
export function withSettingsFile(env: Environment, file: string, names: string[]): Environment {
  const folder = dirname(path.parse(file));
  const merged = { ...env };
  for (const [name, value] of readAssignments(file, names)) {
    const isPath = NAMES_A_PATH.test(name) && /^[^~]/.test(value);
    if (!env[name]?.trim()) merged[name] = isPath ? resolve(folder, value) : value;
  }
  return merged;
}
