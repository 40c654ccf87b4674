// The colours that the server needs too: it fits a host's accent to them, and draws with them.
export type Pair = readonly [light: string, dark: string];

/** What a recipe may ask of `colorPalette`. */
export type Palette = {
  /** A filled control, `emphasized` under the pointer, with `contrast` as its text. */
  solid: Pair;
  emphasized: Pair;
  contrast: Pair;
  /** A tinted control, `muted` under the pointer, with `fg` as its text. */
  subtle: Pair;
  muted: Pair;
  fg: Pair;
  border: Pair;
};

export const bg = {
  DEFAULT: ['#f6f7fa', '#0b0d13'],
  panel: ['#ffffff', '#13161f'],
  /** Dialogs, menus and toasts. */
  raised: ['#ffffff', '#191d28'],
  subtle: ['#f2f4f8', '#1b1f2b'],
  muted: ['#eaedf3', '#232836'],
  emphasized: ['#dfe3ec', '#2e3445'],
} satisfies Record<string, Pair>;

/** The palette of a venue with no accent of its own. */
export const STANDARD_PALETTE: Palette = {
  solid: ['#5149dd', '#5b54e8'],
  emphasized: ['#433bc4', '#665ff0'],
  contrast: ['#ffffff', '#ffffff'],
  subtle: ['#eeedfe', '#222347'],
  muted: ['#e0defc', '#2d2e5e'],
  fg: ['#4a41d1', '#aeadff'],
  border: ['#c6c2f7', '#424489'],
};
