// Where the text of a setting comes from: the environment, a file of settings or a secret's own file.
import { dirname, resolve } from 'node:path';
import { StartupError } from '../startup-error.ts';
import { readNamedFile } from './named-file.ts';
import { path } from './setting-types.ts';

export type Environment = Record<string, string | undefined>;

const ASSIGNMENT = /^(?:export\s+)?(\w+)\s*=(?:\s*"(.*?)"|\s*'(.*?)'|(?!\s*["'])(.*?))(?:\s+#.*)?$/;
const NAMES_A_PATH = /_(FILE|DIR|MONGOD)$/;
const NAMES_A_URL = /_UR[IL]$/;
/** Any other word before a `=` may be a secret that was pasted in, and is not repeated. */
const LIKE_A_NAME = /^(port|host|(hunch|solana|mongo(db)?)_[a-z_]+)$/i;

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
    const stored = file && readNamedFile(path.parse(file), `${name}_FILE`).trim();
    if (direct && stored) throw new StartupError(`Set ${name} or ${name}_FILE, but not both.`);
    if (stored && NAMES_A_URL.test(name) && /[\r\n]/.test(stored)) {
      throw new StartupError(`The file that ${name}_FILE names must have one line, and has more.`);
    }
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
  const lines = readNamedFile(path.parse(file), '--settings').split(/\r\n?|\n/);
  const values = new Map<string, string>();
  for (const [index, line] of lines.map((text) => text.trim()).entries()) {
    if (line === '' || line.startsWith('#')) continue;
    const refuse = (fault: string): StartupError =>
      new StartupError(`Line ${index + 1} of ${file} ${fault}.`);
    const [, name, double, single, bare] = ASSIGNMENT.exec(line) ?? [];
    if (name === undefined) throw refuse('must have the form NAME=value');
    if (!names.includes(name)) {
      const typed = LIKE_A_NAME.test(name) ? ` (${name})` : '';
      throw refuse(`names no setting${typed}. docs/hosting.md lists them`);
    }
    if (values.has(name)) throw refuse(`sets ${name} a second time`);
    const value = (double ?? single ?? bare ?? '').trim();
    // Either would pass for a part of a path, and lead to a new, empty data folder.
    if (value.includes('\uFFFD')) throw refuse('is not UTF-8 text');
    if (bare && /^[“‘„]/.test(value)) throw refuse('has curly quotes. Use straight ones');
    values.set(name, value);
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
