import { readImage } from '../../../platform/images/index.ts';
import type { MarketRow } from '../../../exchange/index.ts';
import { at } from '../../../shared/invariant.ts';
import { findCategory } from '../../../shared/markets/categories.ts';
import type { Look } from '../../../shared/venue/look.ts';
import type { Deps } from '../../deps.ts';
import { readCategories } from '../../markets/index.ts';
import { lineColors } from '../line-colors.ts';
import { priceLines, summarize, type Summary } from '../summary.ts';
import { box, dataUrl, image, text, type Element } from './elements.ts';
import { frame, INK } from './frame.ts';

const CHART_HEIGHT = 220;

function chart(lines: string[], colors: string[], width: number): Element {
  const paths = lines.map((line, index) => {
    // Scaled here, since a transform would stretch the stroke too.
    const scaled = line.replace(/([H V])([\d.]+)/g, (_, command: string, percent: string) => {
      const length = command === 'H' ? width - 4 : CHART_HEIGHT;
      return `${command}${(Number(percent) * length) / 100}`;
    });
    const color = at(colors, index);
    const area = `<path d="${scaled}V${CHART_HEIGHT}H0Z" fill="url(#fade)"/>`;
    const stroke = `<path d="${scaled}" fill="none" stroke="${color}" stroke-width="4" stroke-linejoin="round"/>`;
    return lines.length === 1 ? area + stroke : stroke;
  });
  const fade = `<linearGradient id="fade" x2="0" y2="1"><stop stop-color="${at(colors, 0)}" stop-opacity=".3"/><stop offset="1" stop-color="${at(colors, 0)}" stop-opacity="0"/></linearGradient>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${CHART_HEIGHT}">${fade}${paths.reverse().join('')}</svg>`;
  return image(dataUrl('svg+xml', svg), { width, height: CHART_HEIGHT });
}

function odds({ verdict, leaders, othersCount }: Summary, colors: string[]): Element {
  if (verdict) {
    return box(
      { flex: 1, flexDirection: 'column' },
      text(verdict.figure, { fontSize: 116, fontWeight: 700, lineHeight: 1, color: at(colors, 0) }),
      text(verdict.caption, { fontSize: 34, color: INK.muted }),
    );
  }
  return box(
    { flex: 1, flexDirection: 'column', gap: 12 },
    ...leaders.map(({ outcome, name, figure }, index) =>
      box(
        { alignItems: 'center', gap: 16 },
        box({ width: 18, height: 18, borderRadius: 9, background: at(colors, index) }),
        text(name, { flex: 1, fontSize: 32, lineClamp: 1 }, `Outcome ${outcome + 1}`),
        text(figure, { fontSize: 40, fontWeight: 700 }),
      ),
    ),
    othersCount > 0 &&
      text(`and ${othersCount} more`, { marginLeft: 34, fontSize: 25, color: INK.muted }),
  );
}

export async function marketCard(
  deps: Deps,
  market: MarketRow,
  look: Look,
  host: string,
): Promise<Element> {
  const { db, now } = deps;
  const summary = summarize(market, now());
  const [lines, picture, categories] = await Promise.all([
    priceLines(db, market, summary.leaders, now()),
    market.imageId ? readImage(db, market.imageId) : undefined,
    readCategories(deps),
  ]);
  const colors = lineColors(look).map(([, dark]) => dark);
  return frame({
    look,
    note: findCategory(categories, market.category)?.name ?? '',
    title: summary.title,
    picture,
    body: box(
      { flex: 1, alignItems: 'center', gap: 48 },
      odds(summary, colors),
      chart(lines, colors, summary.verdict ? 680 : 500),
    ),
    footer: [summary.facts, host],
  });
}
