import type { SystemConfig } from '@chakra-ui/react';
import { bg, type Pair } from '#shared/venue/colors';
import { accentProperty } from '#shared/venue/look';
import { border, chart, fg, palettes, segment } from './colors.ts';

type Theme = NonNullable<SystemConfig['theme']>;

function mapValues<From, To>(
  from: Record<string, From>,
  to: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(from).map(([name, value]) => [name, to(value)]));
}

const scale = <T>(values: Record<string, T>): Record<string, { value: T }> =>
  mapValues(values, (value) => ({ value }));

const byMode = (pairs: Record<string, Pair>): Record<string, { value: Record<string, string> }> =>
  scale(mapValues(pairs, ([light, dark]) => ({ base: light, _dark: dark })));

const rems = (sizes: Record<string, number>): Record<string, string> =>
  mapValues(sizes, (pixels) => `${pixels / 16}rem`);

const STEPS = [
  0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 28, 32, 36, 40,
  44, 48, 52, 56, 60, 64, 72, 80, 96,
];
const steps = rems(Object.fromEntries(STEPS.map((step) => [step, 4 * step])));

/** Size and line height in pixels, and letter spacing in em. */
const TYPE_SCALE: Record<string, [number, number, number]> = {
  '2xs': [11, 14, 0.005],
  xs: [12, 16, 0],
  sm: [14, 20, -0.006],
  md: [16, 24, -0.011],
  lg: [18, 26, -0.014],
  xl: [20, 28, -0.017],
  '2xl': [24, 31, -0.02],
  '3xl': [30, 37, -0.024],
  '4xl': [36, 42, -0.028],
  '5xl': [48, 53, -0.032],
  '6xl': [60, 64, -0.035],
};
export const TEXT_SIZES = Object.keys(TYPE_SCALE);

const SANS =
  '"Inter Core", "Inter Variable", system-ui, sans-serif, "Apple Color Emoji", "Noto Color Emoji"';

export const tokens: Theme['tokens'] = {
  colors: scale({
    transparent: 'transparent',
    current: 'currentColor',
    white: '#fff',
    black: '#000',
  }),
  spacing: scale(steps),
  sizes: scale({
    ...steps,
    ...rems({ xs: 320, sm: 384, md: 448, lg: 512, xl: 576, '2xl': 672, '3xl': 768, '4xl': 896 }),
    ...rems({ '5xl': 1024, '6xl': 1152, '7xl': 1280, page: 1280, touch: 44 }),
    full: '100%',
    fit: 'fit-content',
    max: 'max-content',
    min: 'min-content',
    prose: '65ch',
  }),
  fonts: scale({ body: SANS, heading: SANS, mono: 'ui-monospace, Menlo, Consolas, monospace' }),
  fontSizes: scale(rems(mapValues(TYPE_SCALE, ([size]) => size))),
  fontWeights: scale({ normal: 400, medium: 500, semibold: 600, bold: 700 }),
  lineHeights: scale({ shorter: 1.25, short: 1.375, moderate: 1.5, tall: 1.625 }),
  letterSpacings: scale({ tighter: '-0.04em', tight: '-0.02em', wide: '0.025em', wider: '0.05em' }),
  radii: scale({
    ...rems({ xs: 2, sm: 4, md: 6, lg: 8, xl: 12, '2xl': 16, control: 10, panel: 14, sheet: 20 }),
    none: '0',
    full: '9999px',
  }),
  durations: scale({ fast: '120ms', moderate: '200ms', slow: '300ms' }),
  easings: scale({ settle: 'cubic-bezier(0.2, 0.9, 0.3, 1)' }),
  animations: scale({
    spin: 'spin 0.8s linear infinite',
    // Most waits are over before it starts, and the screen is not drawn 60 times a second for them.
    pulse: 'pulse 1.6s ease-in-out 1s infinite',
  }),
  zIndex: scale({
    docked: 10,
    sticky: 1100,
    banner: 1200,
    modal: 1400,
    popover: 1500,
    toast: 1700,
  }),
};

/** The host's accent is set on the page itself, so that it changes with no new theme. */
const accented = (role: string, [light, dark]: Pair): Pair => [
  `var(${accentProperty(role, 'light')}, ${light})`,
  `var(${accentProperty(role, 'dark')}, ${dark})`,
];
const brand = Object.fromEntries(
  Object.entries(palettes.brand).map(([role, pair]) => [role, accented(role, pair)]),
);
const focusRing = accented('fg', border.focus);

export const semanticTokens: Theme['semanticTokens'] = {
  colors: {
    bg: byMode({ ...bg, backdrop: ['#11141d73', '#030408b8'] }),
    fg: byMode(fg),
    border: byMode({ ...border, focus: focusRing }),
    chart: byMode(chart),
    segment: byMode(segment),
    ...mapValues({ ...palettes, brand }, (palette) => byMode({ ...palette, focusRing })),
  },
  shadows: byMode({
    sm: ['0 1px 2px #11141d0f', '0 1px 2px #00000052'],
    md: ['0 4px 16px #11141d14', '0 4px 16px #00000066'],
    lg: ['0 16px 48px #11141d2e', '0 16px 48px #00000099'],
  }),
};

export const textStyles: Theme['textStyles'] = scale({
  ...mapValues(TYPE_SCALE, ([size, line, spacing]) => ({
    ...rems({ fontSize: size, lineHeight: line }),
    letterSpacing: `${spacing}em`,
  })),
  /** The small name above or beside a figure. */
  label: { fontSize: 'xs', lineHeight: '1rem', fontWeight: 'medium', color: 'fg.muted' },
  /** Tabular figures widen hyphens too, which looks gappy in titles and running text. */
  proportional: { fontVariantNumeric: 'normal' },
  prose: { lineHeight: 'tall', fontVariantNumeric: 'normal' },
});

export const keyframes: Theme['keyframes'] = {
  spin: { to: { transform: 'rotate(360deg)' } },
  pulse: { '50%': { opacity: 0.5 } },
  'fade-in': { from: { opacity: 0 } },
  'fade-out': { to: { opacity: 0 } },
  'pop-in': { from: { opacity: 0, scale: '0.97' } },
  'slide-in': { from: { translate: 'var(--slide-from)' } },
  'slide-out': { to: { translate: 'var(--slide-from)' } },
};
