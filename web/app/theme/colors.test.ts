import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bg, type Pair } from '#shared/venue/colors';
import { border, chart, fg, palettes, segment } from './colors.ts';

function luminance(hex: string) {
  return [0.2126, 0.7152, 0.0722].reduce((total, weight, index) => {
    const channel = parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    const linear = channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
    return total + weight * linear;
  }, 0);
}

function contrast(one: string, other: string) {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a / b, b / a);
}

test('contrast is measured as WCAG defines it', () => {
  expect(contrast('#000000', '#ffffff')).toBeCloseTo(21);
  expect(contrast('#767676', '#ffffff')).toBeCloseTo(4.54);
});

describe.each([
  ['light', 0],
  ['dark', 1],
] as const)('in the %s mode', (_name, mode) => {
  const below = (ratio: number, fronts: Pair[], backs: Pair[]) =>
    fronts.flatMap((front) =>
      backs
        .filter((back) => contrast(front[mode], back[mode]) < ratio)
        .map((back) => `${front[mode]} on ${back[mode]}`),
    );

  test('all text is readable on every surface', () => {
    const texts = [...Object.values(fg), ...Object.values(palettes).map((each) => each.fg)];
    expect(below(4.5, texts, Object.values(bg))).toEqual([]);
    expect(below(4.5, [segment.contrast], [segment.solid])).toEqual([]);
  });

  test.each(Object.entries(palettes))('%s is readable at rest and hovered', (_palette, each) => {
    expect(below(4.5, [each.contrast], [each.solid, each.emphasized])).toEqual([]);
    expect(below(4.5, [each.fg, fg.DEFAULT, fg.muted], [each.subtle, each.muted])).toEqual([]);
  });

  test('chart lines, input edges and focus rings stand out', () => {
    const surfaces = [bg.DEFAULT, bg.panel, bg.raised];
    expect(below(4.5, Object.values(chart), surfaces)).toEqual([]);
    expect(below(3, [border.control, border.error, border.focus], surfaces)).toEqual([]);
  });

  test('the first paint has the colour of the canvas', () => {
    for (const file of ['../../index.html', 'first-paint.css']) {
      expect(readFileSync(new URL(file, import.meta.url), 'utf8')).toContain(bg.DEFAULT[mode]);
    }
  });
});
