import { differenceCiede2000, oklch, wcagContrast } from 'culori';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bg, type Pair } from '../../shared/venue/colors.ts';
import { paletteOf } from './palette.ts';

/** The theme's dimmest text that stands on a tint. */
const MUTED_TEXT: Pair = ['#4b5368', '#a9b1c5'];
const EXTREMES = ['#000000', '#ffffff', '#777777', '#ffff00', '#0000ff', '#00ff00', '#0b0d13'];

const accents = fc
  .integer({ min: 0, max: 0xffffff })
  .map((value) => `#${value.toString(16).padStart(6, '0')}`);
const runs = { seed: 19, numRuns: 300, examples: EXTREMES.map((each): [string] => [each]) };

const below = (ratio: number, fronts: Pair[], backs: Pair[]) =>
  fronts.flatMap((front) =>
    backs.flatMap((back) =>
      ([0, 1] as const)
        .filter((mode) => wcagContrast(front[mode], back[mode]) < ratio)
        .map((mode) => `${front[mode]} on ${back[mode]}`),
    ),
  );

test('any accent meets WCAG AA in both modes, at rest and under the pointer', () => {
  fc.assert(
    fc.property(accents, (accent) => {
      const { solid, emphasized, contrast, subtle, muted, fg } = paletteOf(accent);
      expect([
        ...below(4.5, [contrast], [solid, emphasized]),
        ...below(4.5, [fg], Object.values(bg)),
        ...below(4.5, [fg, MUTED_TEXT], [subtle, muted]),
        ...below(3, [solid], [bg.DEFAULT, bg.panel, bg.raised]),
      ]).toEqual([]);
      expect([emphasized[0] === solid[0], emphasized[1] === solid[1]]).toEqual([false, false]);
    }),
    runs,
  );
});

test('an accent keeps its hue, and is itself where it has the contrast', () => {
  expect(paletteOf('#0f766e').solid[0]).toBe('#0f766e');
  const [onLight, onDark] = paletteOf('#ffd400').solid;
  expect(differenceCiede2000()(onDark, '#ffd400')).toBeLessThan(1);
  expect(Math.abs(oklch(onLight)!.h! - oklch('#ffd400')!.h!)).toBeLessThan(3);
});
