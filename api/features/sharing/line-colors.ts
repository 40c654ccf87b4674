import { STANDARD_PALETTE, type Pair } from '../../shared/venue/colors.ts';
import type { Look } from '../../shared/venue/look.ts';
import { differenceEuclidean } from 'culori';

const OTHERS: Pair[] = [
  ['#a85f00', '#f2b544'],
  ['#06769c', '#4cc6ee'],
  ['#b52f9f', '#ef8be0'],
];
const distance = differenceEuclidean('oklab');

/** For a chart's three lines: the venue's accent, and the two colours that are least like it. */
export function lineColors({ palette }: Look): Pair[] {
  const { fg } = palette ?? STANDARD_PALETTE;
  const fromAccent = ([, dark]: Pair): number => distance(dark, fg[1]);
  return [fg, ...OTHERS.toSorted((a, b) => fromAccent(b) - fromAccent(a)).slice(0, 2)];
}
