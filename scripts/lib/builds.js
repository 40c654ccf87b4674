// @ts-check
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { fail, ROOT, runTool } from './run.js';

/**
 * @typedef {object} Build
 * @property {string} name
 * @property {string} entry The file in dist/ that it starts from.
 * @property {string[]} sources Files and folders that it is made of.
 * @property {(signal?: AbortSignal) => Promise<void>} make
 */

export const DIST = join(ROOT, 'dist');
const RECIPE = ['package.json', 'package-lock.json', 'tsconfig.json', 'scripts/lib/builds.js'];
const NOT_BUILT_IN = /\.test\.tsx?$|\.tsbuildinfo$|^api\/testing$|^web\/(e2e|bench)$|\/\./;

/** @type {(path: string) => string[]} */
function filesUnder(path) {
  const stats = fs.statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!stats || NOT_BUILT_IN.test(path)) return [];
  if (!stats.isDirectory()) return [path];
  const names = fs.readdirSync(join(ROOT, path)).sort();
  return names.flatMap((name) => filesUnder(`${path}/${name}`));
}

/** @type {(build: Build) => string} */
function fingerprintOf({ sources }) {
  const hash = createHash('sha256');
  for (const file of [...RECIPE, ...sources].flatMap(filesUnder)) {
    hash.update(`\0${file}\0`).update(fs.readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}

/** @type {(build: Build) => string} */
const stampOf = ({ name }) => join(DIST, `${name}.fingerprint`);

/** @type {(build: Build) => boolean} */
export function isFresh(build) {
  const made = [stampOf(build), join(DIST, build.entry)].every((file) => fs.existsSync(file));
  return made && fs.readFileSync(stampOf(build), 'utf8') === fingerprintOf(build);
}

/** @type {(build: Build, signal?: AbortSignal) => Promise<void>} */
export async function rebuild(build, signal) {
  console.error(`Building the ${build.name}`);
  // Taken first, so that an edit made during the build leads to another.
  const fingerprint = fingerprintOf(build);
  fs.rmSync(stampOf(build), { force: true });
  await build.make(signal);
  fs.writeFileSync(stampOf(build), fingerprint);
}

/**
 * A process that is starting may still import chunks of the build before, so those stay, and the
 * entry changes last. Chunks are named for their content.
 *
 * @type {(outdir: string, files: { path: string, contents: Uint8Array }[]) => void}
 */
function replaceBundle(outdir, files) {
  fs.mkdirSync(outdir, { recursive: true });
  const list = join(DIST, 'server.files');
  const latest = fs.existsSync(list) ? fs.readFileSync(list, 'utf8').split('\n') : [];
  for (const name of fs.readdirSync(outdir)) {
    if (!latest.includes(name)) fs.rmSync(join(outdir, name), { recursive: true });
  }
  /** @type {(file: { path: string }) => number} */
  const rank = ({ path }) => Number(basename(path) === 'cli.js');
  for (const { path, contents } of files.toSorted((a, b) => rank(a) - rank(b))) {
    fs.writeFileSync(`${path}.draft`, contents);
    fs.renameSync(`${path}.draft`, path);
  }
  fs.writeFileSync(list, files.map(({ path }) => basename(path)).join('\n'));
}

/** @type {Build} */
export const SERVER = {
  name: 'server',
  entry: 'server/cli.js',
  sources: ['api'],
  async make() {
    const esbuild = await import('esbuild');
    const outdir = join(DIST, 'server');
    const { outputFiles } = await esbuild
      .build({
        absWorkingDir: ROOT,
        entryPoints: {
          cli: 'api/cli.ts',
          'card-process': 'api/features/sharing/cards/card-process.ts',
        },
        outdir,
        bundle: true,
        // Keeps the practice parts in files that a real cluster never loads.
        splitting: true,
        format: 'esm',
        platform: 'node',
        target: 'node20',
        packages: 'external',
        sourcemap: true,
        sourcesContent: false,
        write: false,
      })
      .catch(() => fail('Could not build the server.'));
    await esbuild.stop();
    replaceBundle(outdir, outputFiles);
  },
};

/** @type {Build} */
export const APP = {
  name: 'app',
  entry: 'web/index.html',
  sources: ['web', 'sw', 'api/shared', 'vite.config.ts', 'manifest.webmanifest'],
  async make(signal) {
    const options = { env: { NODE_ENV: 'production' }, signal };
    const built = await runTool('vite/bin/vite.js', ['build', '--logLevel', 'error'], options);
    if (!built) fail('Could not build the app.');
  },
};

/**
 * What the package exports as `hunch/client`. Serving does not need it, and nor does the checkout's
 * own code, which reaches the source through `paths` in tsconfig.json.
 *
 * @type {Build}
 */
export const CLIENT = {
  name: 'client',
  entry: 'client/index.js',
  sources: ['api/client', 'api/shared', 'api/platform/async/coalesce-calls.ts'],
  async make() {
    fs.rmSync(join(DIST, 'client'), { recursive: true, force: true });
    const esbuild = await import('esbuild');
    await esbuild
      .build({
        absWorkingDir: ROOT,
        entryPoints: ['api/client/index.ts'],
        outdir: join(DIST, 'client'),
        bundle: true,
        format: 'esm',
        platform: 'node',
        target: 'node20',
        external: ['ws'],
      })
      .catch(() => fail('Could not build the client.'));
    await esbuild.stop();
    const project = ['-p', 'api/client/tsconfig.build.json'];
    const typed = await runTool('typescript-native/bin/tsc', project);
    if (!typed) fail("Could not write the client's types.");
  },
};
