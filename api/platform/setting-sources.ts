// Where the text of a setting comes from: the environment, a file of settings or a secret's own file.
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { path } from './setting-types.ts';
import { codeOf, StartupError } from './startup-error.ts';

export type Environment = Record<string, string | undefined>;

const MAX_FILE_KB = 64;
const ASSIGNMENT = /^(?:export\s+)?(\w+)\s*=\s*(?:"(.*?)"|'(.*?)'|(?!["'])(.*?))(?:\s+#.*)?$/;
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

/** The environment, over a file of `NAME=value` lines whose paths start from its own folder. */
export function withSettingsFile(env: Environment, file: string, names: string[]): Environment {
  const absolute = path.parse(file);
  const merged = { ...env };
  for (const [index, text] of readText(absolute, '--settings')
    .split(/\r\n?|\n/)
    .entries()) {
    const line = text.trim();
    if (line === '' || line.startsWith('#')) continue;
    const [, name, double, single, bare] = ASSIGNMENT.exec(line) ?? [];
    const where = `Line ${index + 1} of ${file}`;
    if (name === undefined) throw new StartupError(`${where} must have the form NAME=value.`);
    if (!names.includes(name)) {
      throw new StartupError(`${where} names no setting of Hunch. docs/hosting.md lists them.`);
    }
    const value = double ?? single ?? bare ?? '';
    const isRelative = NAMES_A_PATH.test(name) && /^[^~]/.test(value);
    if (!env[name]?.trim()) merged[name] = isRelative ? resolve(dirname(absolute), value) : value;
  }
  return merged;
}
