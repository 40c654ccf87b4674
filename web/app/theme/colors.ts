import { bg, STANDARD_PALETTE, type Pair, type Palette } from '#shared/venue/colors';

export const palettes = {
  brand: STANDARD_PALETTE,
  yes: {
    solid: ['#0b7d4e', '#35cf8d'],
    emphasized: ['#096a42', '#57dda3'],
    contrast: ['#ffffff', '#04190f'],
    subtle: ['#e3f6ec', '#132e27'],
    muted: ['#cdeedd', '#184032'],
    fg: ['#076b42', '#4fdb9f'],
    border: ['#9fd9bc', '#226048'],
  },
  no: {
    solid: ['#cc2b41', '#fb7080'],
    emphasized: ['#b12236', '#ff8b98'],
    contrast: ['#ffffff', '#25060b'],
    subtle: ['#fdecee', '#361d28'],
    muted: ['#fad9de', '#4b2331'],
    fg: ['#b41f35', '#ff8f9b'],
    border: ['#f2b3bc', '#753241'],
  },
  warning: {
    solid: ['#975a00', '#f2b544'],
    emphasized: ['#7f4b00', '#f7c769'],
    contrast: ['#ffffff', '#201400'],
    subtle: ['#fdf2d9', '#30271a'],
    muted: ['#f9e5b6', '#43351c'],
    fg: ['#825000', '#f5c462'],
    border: ['#e9c87c', '#675022'],
  },
  gray: {
    solid: ['#1b1f2b', '#e7eaf2'],
    emphasized: ['#343a4c', '#ffffff'],
    contrast: ['#ffffff', '#0b0d13'],
    subtle: bg.muted,
    muted: bg.emphasized,
    fg: ['#272c3b', '#dde1ec'],
    border: ['#d0d5e1', '#353c4f'],
  },
} satisfies Record<string, Palette>;

export const fg = {
  DEFAULT: ['#11141d', '#f1f3f9'],
  muted: ['#4b5368', '#a9b1c5'],
  subtle: ['#5a6277', '#969fb5'],
  error: palettes.no.fg,
} satisfies Record<string, Pair>;

export const border = {
  DEFAULT: ['#e1e4ec', '#242937'],
  muted: ['#eceef4', '#1d212d'],
  emphasized: palettes.gray.border,
  /** The edge of an input, which has to be seen. */
  control: ['#848ca1', '#667089'],
  error: palettes.no.solid,
  focus: palettes.brand.fg,
} satisfies Record<string, Pair>;

/** Lines for named outcomes, in order. None is the green of Yes or the red of No. */
export const chart = {
  1: ['#5149dd', '#918dff'],
  2: ['#a85f00', '#f2b544'],
  3: ['#06769c', '#4cc6ee'],
  4: ['#b52f9f', '#ef8be0'],
  5: ['#5a6277', '#a9b1c5'],
} satisfies Record<string, Pair>;

/** The chosen part of a neutral segmented control. */
export const segment = {
  solid: ['#ffffff', '#414960'],
  contrast: fg.DEFAULT,
} satisfies Partial<Palette>;
