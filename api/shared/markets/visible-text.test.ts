import { expect, test } from 'vitest';
import { appearanceOf, visibleText } from './visible-text.ts';

test.for(['Y\u200Bes', '\u202EYes\u202C', 'Ye\u200Ds', 'Yes \u3164', '\u2800Y\u00ADes\u{E0041}'])(
  '%j is only Yes',
  (text) => expect(visibleText(text)).toBe('Yes'),
);

test.for([
  '👩🏽\u200D🚀',
  '❤\uFE0F\u200D🔥',
  '1\uFE0F\u20E3',
  '🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}',
  'می\u200Cرود',
  'ශ්\u200Dරී',
])('%j keeps what shapes it', (text) => expect(visibleText(text)).toBe(text));

test.for([
  ['Да\u200D', 'да'],
  ['New\u00A0 York', 'New York'],
  ['Ｙｅｓ', 'Yes'],
  ['Y\u0435\u0455', 'Yes'],
  ['\u039D\u03BF', 'No'],
  ['\u0412\u041E\u0421', '\u0392O\u03F9'],
  ['No\u03BDak', 'Novak'],
  ['Zo\u0451', 'Zoë'],
])('%j looks like %j', ([one, other]) => expect(appearanceOf(one!)).toBe(appearanceOf(other!)));

test.for([
  ['Да', 'Нет'],
  ['Ναι', 'Όχι'],
  ['Россия', 'Russia'],
  ['Zoë', 'Zoe'],
])('%j does not look like %j', ([one, other]) =>
  expect(appearanceOf(one!)).not.toBe(appearanceOf(other!)),
);
