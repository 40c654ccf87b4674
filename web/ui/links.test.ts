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
])('the links in %s', (text, links) => {
  const pieces = splitLinks(text);
  expect(pieces.filter(({ isLink }) => isLink).map((piece) => piece.text)).toEqual(links);
  expect(pieces.map((piece) => piece.text).join('')).toBe(text);
});
