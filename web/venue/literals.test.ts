import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const NOT_SHIPPED = /\.test\.|(^|[\\/])(e2e|bench|testing|vite)[\\/]/;

/** The strings and JSX text that name the standard venue. Comments and identifiers may. */
function literalsIn(file: string, code: string): string[] {
  const found: string[] = [];
  function visit(node: ts.Node): void {
    const isText =
      ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node);
    if (isText && /\bHunch\b/.test(node.text)) found.push(`${file}: ${node.text.trim()}`);
    ts.forEachChild(node, visit);
  }
  if (/\bHunch\b/.test(code)) visit(ts.createSourceFile(file, code, ts.ScriptTarget.Latest));
  return found;
}

test('the search finds text in any form, and nothing else', () => {
  const code = '// Hunch\nconst isHunch = <p title="Hunch">At Hunch {`${a} Hunch`}</p>;';
  expect(literalsIn('sample.tsx', code)).toHaveLength(3);
});

test("no screen says Hunch where it should call venueName() for the host's name", () => {
  const files = ['web', 'sw']
    .flatMap((folder) =>
      readdirSync(join(cwd, folder), { recursive: true, encoding: 'utf8' }).map((file) =>
        join(folder, file),
      ),
    )
    .filter((file) => /\.tsx?$/.test(file) && !NOT_SHIPPED.test(file));
  expect(files.length).toBeGreaterThan(100);
  expect(files.flatMap((file) => literalsIn(file, readFileSync(join(cwd, file), 'utf8')))).toEqual(
    [],
  );
});
