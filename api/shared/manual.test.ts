import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { endpoints } from './endpoints/index.ts';
import { ERROR_STATUS } from './errors.ts';

const ROOT = new URL('../../', import.meta.url);
const PAGES = new Map(
  [...readdirSync(ROOT), ...readdirSync(new URL('docs', ROOT)).map((name) => `docs/${name}`)]
    .filter((path) => path.endsWith('.md'))
    .map((path) => [path, readFileSync(new URL(path, ROOT), 'utf8')]),
);
const MANUAL = [...PAGES].filter(([path]) => path.startsWith('docs/'));

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((m) => m[1]!);
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test('the manual lists every error code, under its status', () => {
  const rows = matches(PAGES.get('docs/api.md')!, /^\| ([45]\d\d\b.*)$/gm);
  const listed = rows.flatMap((row) =>
    matches(row, /`([a-z_]+)`/g).map((code) => [code, Number(row.slice(0, 3))]),
  );
  expect(Object.fromEntries(listed)).toEqual(ERROR_STATUS);
});

test('every route that the manual names exists', () => {
  const routes: string[] = Object.values(endpoints).map(({ route }) => route);
  const named = MANUAL.flatMap(([, text]) => matches(text, /`([A-Z]+ \/api\/[^`?]+)/g));
  expect(named).toContain('POST /api/orders');
  expect(named.filter((route) => !routes.includes(route))).toEqual([]);
});

test('every link into the manual finds its page and heading', () => {
  const targets = new Set(
    MANUAL.flatMap(([path, text]) => [
      path,
      ...matches(text, /^#+ (.+)$/gm).map((heading) => `${path}#${anchorOf(heading)}`),
    ]),
  );
  const links = [...PAGES]
    .flatMap(([path, text]) =>
      matches(text, /\]\(([^):]+)\)/g).map((link) =>
        link.startsWith('#') ? path + link : posix.join(posix.dirname(path), link),
      ),
    )
    .filter((link) => /^docs\/.*\.md/.test(link));
  expect(links).toContain('docs/trading.md');
  expect(links.filter((link) => !targets.has(link))).toEqual([]);
});
