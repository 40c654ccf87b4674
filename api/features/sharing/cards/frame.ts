// What every card has: the venue above, a question, and a line of small print below.
import { bg, STANDARD_PALETTE, type Palette } from '../../../shared/venue/colors.ts';
import { hasOwnMark, initialOf, type Look } from '../../../shared/venue/look.ts';
import { box, dataUrl, image, text, type Element } from './elements.ts';

export const INK = { strong: '#f1f3f9', muted: '#a9b1c5', gain: '#4fdb9f', loss: '#ff8f9b' };
const MARK = { width: 52, height: 52, borderRadius: 14 };
const STANDARD_MARK = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="none" stroke="#fff" stroke-linecap="round" stroke-width="3"><path d="M6.5 22c3 0 2.5-8 6-8 3 0 2.3 6 5.2 6 1.8 0 2.7-2.4 3.7-5"/><path d="M23.5 9.5h.01" stroke-width="5"/></svg>`;

const paletteOf = (look: Look): Palette => look.palette ?? STANDARD_PALETTE;

function mark(look: Look): Element {
  if (look.logoUrl) return image(look.logoUrl, MARK);
  const { solid, contrast } = paletteOf(look);
  return box(
    { ...MARK, background: solid[1], alignItems: 'center', justifyContent: 'center' },
    hasOwnMark(look)
      ? text(initialOf(look.name), { color: contrast[1], fontSize: 32, fontWeight: 700 })
      : image(dataUrl('svg+xml', STANDARD_MARK), MARK),
  );
}

function question(title: string, picture: Buffer | undefined): Element {
  const fontSize = title.length <= 60 ? 54 : title.length <= 110 ? 44 : 35;
  const style = { flex: 1, fontSize, fontWeight: 700, lineHeight: 1.16, letterSpacing: -0.8 };
  return box(
    { height: 164, alignItems: 'center', gap: 28 },
    picture && image(dataUrl('webp', picture), { width: 124, height: 124, borderRadius: 26 }),
    // A chat app shows the title in its own type beside the picture.
    text(title, { ...style, lineClamp: fontSize === 54 ? 2 : 3 }, 'What are the odds?'),
  );
}

interface CardParts {
  look: Look;
  /** In the top right corner. */
  note: string;
  title: string;
  picture: Buffer | undefined;
  body: Element;
  footer: [left: string, right: string];
}

export function frame({ look, note, title, picture, body, footer }: CardParts): Element {
  const { solid, fg } = paletteOf(look);
  const small = { fontSize: 25, color: INK.muted, lineClamp: 1 };
  return box(
    {
      flexDirection: 'column',
      boxSizing: 'border-box',
      width: '100%',
      height: '100%',
      padding: '38px 60px 36px',
      borderTop: `10px solid ${solid[1]}`,
      background: bg.panel[1],
      color: INK.strong,
      fontWeight: 500,
    },
    box(
      { alignItems: 'center', gap: 16, marginBottom: 12 },
      mark(look),
      text(look.name, { flex: 1, fontSize: 32, fontWeight: 700, lineClamp: 1 }),
      text(note, { ...small, maxWidth: 500 }),
    ),
    question(title, picture),
    box({ flex: 1, alignItems: 'center' }, body),
    box(
      { justifyContent: 'space-between', gap: 32, marginTop: 14 },
      text(footer[0], { ...small, flexShrink: 0 }),
      text(footer[1], { ...small, color: fg[1] }),
    ),
  );
}
