// The tree that a card is laid out from. It crosses to another process, so it is plain data.
export type Style = Record<string, string | number>;

export interface Element {
  type: 'div' | 'img';
  key: null;
  props: { style: Style; src?: string; children?: Element[] | string };
  /** For a text in a script that the font lacks. */
  fallback?: string;
}

export function box(style: Style, ...children: (Element | false | undefined)[]): Element {
  const props = {
    style: { display: 'flex', ...style },
    children: children.filter((child) => child !== false && child !== undefined),
  };
  return { type: 'div', key: null, props };
}

export function text(children: string, style: Style, fallback = ''): Element {
  const props = { style: { display: 'block', wordBreak: 'break-word', ...style }, children };
  return { type: 'div', key: null, props, fallback };
}

/** `src` is a `data:` address. Nothing is fetched. */
export function image(src: string, style: Style): Element {
  return { type: 'img', key: null, props: { src, style } };
}

export const dataUrl = (type: string, content: Buffer | string): string =>
  `data:image/${type};base64,${Buffer.from(content).toString('base64')}`;
