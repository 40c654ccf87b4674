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
  ...[
    "People's_Republic_of_China",
    'Washington,_D.C._mayoral_election',
    'भारत_के_प्रधान_मंत्री',
    'ประเทศไทย',
    'الانتخابات_الرئاسية',
    '2026—27_€_×_½',
    'C++',
    'x?a[]=1&b=2|3~4*',
    'x_',
  ].map((page): [string, string[]] => [
    `See https://a.example/wiki/${page}, then`,
    [`https://a.example/wiki/${page}`],
  ]),
  ['ftp://a.example file:///x mailto:a@b.com a@b.com www.example.com', []],
  ['https://a.example/\u202Eelpmaxe.knab', []],
  ['“https://a.example/x” or https://b.example/y…', ['https://a.example/x', 'https://b.example/y']],
])('the links in %s', (text, links) => {
  const pieces = splitLinks(text);
  expect(pieces.filter(({ isLink }) => isLink).map((piece) => piece.text)).toEqual(links);
  expect(pieces.map((piece) => piece.text).join('')).toBe(text);
});
