import { bg } from '../../../shared/venue/colors.ts';
import type { Look } from '../../../shared/venue/look.ts';
import type { ShareRow } from '../positions/tables.ts';
import { formatDay } from '../summary.ts';
import { box, text, type Element } from './elements.ts';
import { frame, INK } from './frame.ts';

function figure([label, value]: [string, string]): Element {
  return box(
    { width: 250, flexDirection: 'column' },
    text(label, { fontSize: 23, color: INK.muted }),
    text(value, { fontSize: value.length > 11 ? 30 : 38, fontWeight: 700 }),
  );
}

/** From the share alone, so that it tells nothing that has happened since. */
export function positionCard(
  { snapshot, handle, createdAt }: ShareRow,
  look: Look,
  picture: Buffer | undefined,
  referralLink: string,
): Element {
  const { verb, label, change, figures } = snapshot;
  const color = change.startsWith('+') ? INK.gain : /^[-−]/.test(change) ? INK.loss : INK.strong;
  const body = box(
    {
      flex: 1,
      alignItems: 'center',
      gap: 32,
      boxSizing: 'border-box',
      height: 236,
      padding: '0 0 0 40px',
      borderRadius: 28,
      background: bg.muted[1],
    },
    box(
      { flex: 1, flexDirection: 'column', gap: 6 },
      text(
        `${verb} ${label}`,
        { fontSize: 34, fontWeight: 700, lineClamp: 2 },
        `${verb} an outcome`,
      ),
      box(
        { alignItems: 'baseline', gap: 14 },
        text(change, {
          fontSize: change.length > 5 ? 72 : 104,
          fontWeight: 700,
          lineHeight: 1.05,
          color,
        }),
        change !== '' && text('return', { fontSize: 28, color: INK.muted }),
      ),
    ),
    box({ width: 500, flexWrap: 'wrap', rowGap: 20 }, ...figures.map(figure)),
  );
  return frame({
    look,
    note: handle === null ? '' : `@${handle}`,
    title: snapshot.title,
    picture,
    body,
    footer: [`As of ${formatDay(createdAt)}`, referralLink],
  });
}
