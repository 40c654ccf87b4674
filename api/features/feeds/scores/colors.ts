import { clampChroma, formatHex, oklch, wcagContrast } from 'culori';
import { bg } from '../../../shared/venue/colors.ts';

const LEAST_CONTRAST = 4.5;
const LIGHTNESS_STEP = 0.02;
/** Below this a colour is black, white or grey. */
const LEAST_CHROMA = 0.04;

/** Keeps the hue, and moves the lightness away from the background's until text in it would read. */
function fitted(color: string, background: string, direction: 1 | -1): string {
  const base = oklch(color);
  let shade = color;
  for (let step = 1; base && wcagContrast(shade, background) < LEAST_CONTRAST; step += 1) {
    const l = Math.min(Math.max(base.l + direction * step * LIGHTNESS_STEP, 0), 1);
    shade = formatHex(clampChroma({ ...base, l }, 'oklch'));
  }
  return shade;
}

/** A team's colour for light and dark panels. Of its colours, the first that has a hue is taken. */
export function readableColors(colors: string[] = []): { light: string; dark: string } | null {
  const color = colors.find((each) => (oklch(each)?.c ?? 0) >= LEAST_CHROMA) ?? colors[0];
  if (color === undefined) return null;
  return { light: fitted(color, bg.panel[0], -1), dark: fitted(color, bg.panel[1], 1) };
}
