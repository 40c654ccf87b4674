// Fits any accent to both modes. Its hue stays, and its lightness moves only as far as WCAG AA asks.
import { clampChroma, formatHex, oklch, wcagContrast } from 'culori';
import { bg, type Pair, type Palette } from '../../shared/venue/colors.ts';

const TEXT_CONTRAST = 4.5;
const CONTROL_CONTRAST = 3;
const STEP = 0.005;
const WHITE = '#ffffff';
const INK = bg.DEFAULT[1];

/** Lightness in OKLCH, and the most chroma, as the standard palette has them. */
const MODES = [
  { away: -1, subtle: [0.955, 0.025], muted: [0.915, 0.045], border: [0.835, 0.075], fg: 0.5 },
  { away: 1, subtle: [0.275, 0.055], muted: [0.33, 0.075], border: [0.425, 0.11], fg: 0.78 },
] as const;

const standsOut = (color: string, behind: string[], ratio: number): boolean =>
  behind.every((each) => wcagContrast(color, each) >= ratio);

function shadesIn(mode: 0 | 1, accent: string): Record<keyof Palette, string> {
  const { l: own = 0, c: chroma = 0, h } = oklch(accent) ?? {};
  const { away, ...tones } = MODES[mode];
  const shade = (l: number, most = chroma): string =>
    formatHex(clampChroma({ mode: 'oklch', l, c: Math.min(chroma, most), h }, 'oklch'));
  const tint = ([l, most]: readonly [number, number]): string => shade(l, most);
  /** The nearest lightness that passes, going away from the page's own. Black or white does. */
  function nearest(from: number, passes: (color: string) => boolean): number {
    let l = from;
    while (!passes(shade(l))) l += away * STEP;
    return l;
  }

  const labels = mode === 0 ? [WHITE] : [WHITE, INK];
  const labelOn = (fill: string): string | undefined =>
    labels.find((label) => standsOut(label, [fill], TEXT_CONTRAST));
  const pages = [bg.DEFAULT[mode], bg.panel[mode], bg.raised[mode]];
  const solid = nearest(own, (fill) => standsOut(fill, pages, CONTROL_CONTRAST) && !!labelOn(fill));
  const contrast = labelOn(shade(solid)) ?? WHITE;
  // Under the pointer a fill moves away from its label, unless it has no room left to.
  const isLightened = contrast === INK ? solid < 0.93 : solid < 0.3;

  const [subtle, muted] = [tint(tones.subtle), tint(tones.muted)];
  const behindText = [subtle, muted, ...Object.values(bg).map((pair) => pair[mode])];
  const textFrom = mode === 0 ? Math.min(own, tones.fg) : Math.max(own, tones.fg);
  return {
    solid: shade(solid),
    emphasized: shade(solid + (isLightened ? 0.06 : -0.06)),
    contrast,
    subtle,
    muted,
    fg: shade(nearest(textFrom, (color) => standsOut(color, behindText, TEXT_CONTRAST))),
    border: tint(tones.border),
  };
}

export function paletteOf(accent: string): Palette {
  const [light, dark] = [shadesIn(0, accent), shadesIn(1, accent)];
  const pair = (role: keyof Palette): Pair => [light[role], dark[role]];
  return {
    solid: pair('solid'),
    emphasized: pair('emphasized'),
    contrast: pair('contrast'),
    subtle: pair('subtle'),
    muted: pair('muted'),
    fg: pair('fg'),
    border: pair('border'),
  };
}
