import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';

// The direction of imports needs no types, and loading them would take most of a minute.
const eslint = new ESLint({ overrideConfig: ts.configs.disableTypeChecked });

async function complaintsAbout(filePath: string, imported: string) {
  const [result] = await eslint.lintText(`export * from '${imported}';\n`, { filePath });
  return result!.messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['api/shared/new.ts', '../engine/types.ts'],
  ['api/engine/new.ts', '../platform/ids.ts'],
  ['api/ledger/new.ts', '../engine/index.ts'],
  ['api/ledger/new.ts', '../exchange/index.ts'],
  ['api/exchange/new.ts', '../features/deps.ts'],
  ['api/features/markets/new.ts', '../../exchange/market-draft.ts'],
  ['api/features/markets/new.ts', '../identity/tables.ts'],
  ['api/cli/new.ts', '../features/identity/tables.ts'],
  ['api/new.ts', './features/identity/tables.ts'],
  ['web/ui/new.ts', '../../api/platform/ids.ts'],
])('the linter refuses %s an import of %s', async (file, imported) => {
  expect(await complaintsAbout(file, imported)).toEqual(['import-x/no-restricted-paths']);
});

test('the linter allows an import in the right direction', async () => {
  expect(await complaintsAbout('api/exchange/new.ts', '../engine/index.ts')).toEqual([]);
});

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));

test.each(['api/features', 'web/features'])('each index.ts in %s only exports', (root) => {
  for (const entry of readdirSync(root, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const code = readFileSync(join(root, entry.name, 'index.ts'), 'utf8');
    expect(code.replace(/^(export [^;]* from '.*';|\/\/.*)?\n/gm, ''), entry.name).toBe('');
    expect(existsSync(join(root, entry.name, 'feature.ts')), entry.name).toBe(
      root === 'api/features',
    );
  }
});

test("a feature's tables are defined in a tables.ts", () => {
  const others = filesIn('api/features').filter((file) => /(?<!tables|\.test)\.ts$/.test(file));
  const defining = others.filter((file) =>
    /define(Model|Table)\(/.test(readFileSync(file, 'utf8')),
  );
  expect(defining).toEqual([]);
});

// The linter's rule against cycles passes over imports of types.
test('no import on the server, even of a type, leads back to its own file', () => {
  const cleared = new Set<string>();
  function visit(file: string, path: string[]) {
    if (cleared.has(file)) return;
    expect(path).not.toContain(file);
    for (const [, imported] of readFileSync(file, 'utf8').matchAll(/ from '(\..*\.ts)';$/gm)) {
      visit(join(dirname(file), imported!), [...path, file]);
    }
    cleared.add(file);
  }
  for (const file of filesIn('api'))
    if (/(?<!\.test)\.ts$/.test(file) && !file.includes('testing')) visit(file, []);
  expect(cleared.size).toBeGreaterThan(100);
});
