import { expect, test } from 'vitest';
import { splitLinks } from './links.ts';

test.each([
  ['See https://a.example/x?y=1#z.', ['https://a.example/x?y=1#z']],
  ['(HTTP://a.example), "https://b.example"', ['HTTP://a.example', 'https://b.example']],
  ['(https://a.example/Mercury_(planet))', ['https://a.example/Mercury_(planet)']],
  ['<a href="https://a.example">here</a>', ['https://a.example']],
  ['javascript:alert(1) data:text/html,x a.example https://', []],
  ['https://bank.example@thief.example', []],
  ['https://bаnk.example', []],
  [
    'Source: https://en.wikipedia.org/wiki/2026–27_NBA_season',
    ['https://en.wikipedia.org/wiki/2026–27_NBA_season'],
  ],
  [
    'https://fr.wikipedia.org/wiki/Élysée, https://ja.wikipedia.org/wiki/東京',
    ['https://fr.wikipedia.org/wiki/Élysée', 'https://ja.wikipedia.org/wiki/東京'],
  ],
  ['ftp://a.example file:///x mailto:a@b.com a@b.com www.example.com', []],
  ['https://a.example/\u202Eelpmaxe.knab', []],
  ['“https://a.example/x” or https://b.example/y…', ['https://a.example/x', 'https://b.example/y']],
])('the links in %s', (text, links) => {
  const pieces = splitLinks(text);
  expect(pieces.filter(({ isLink }) => isLink).map((piece) => piece.text)).toEqual(links);
  expect(pieces.map((piece) => piece.text).join('')).toBe(text);
});
