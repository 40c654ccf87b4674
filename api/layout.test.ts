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
  ['web/ui/new.ts', '../../api/platform/ids.ts'],
])('the linter refuses %s an import of %s', async (file, imported) => {
  expect(await complaintsAbout(file, imported)).toEqual(['import-x/no-restricted-paths']);
});

test('the linter allows an import in the right direction', async () => {
  expect(await complaintsAbout('api/exchange/new.ts', '../engine/index.ts')).toEqual([]);
});
