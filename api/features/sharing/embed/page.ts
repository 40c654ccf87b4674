// The embed is written whole on the server, with the reader's own fonts, to stay small.
import { escapeHtml } from '../../../http/unfurl.ts';
import { at } from '../../../shared/invariant.ts';
import { bg } from '../../../shared/venue/colors.ts';
import type { Look } from '../../../shared/venue/look.ts';
import { lineColors } from '../line-colors.ts';
import type { Summary } from '../summary.ts';

const POLL_MS = 5_000;

/** Puts the latest figures in place while they can be seen. */
export const SCRIPT = `
const main = document.querySelector('main');
let shown;
async function refresh() {
  try {
    if (document.hidden) return;
    const response = await fetch(main.dataset.source, { credentials: 'omit' });
    if (!response.ok && response.status !== 404) throw new Error(response.statusText);
    const html = await response.text();
    if (html !== shown) main.innerHTML = shown = html;
    document.querySelector('small').hidden = true;
  } catch {
    document.querySelector('small').hidden = false;
  } finally {
    setTimeout(refresh, ${POLL_MS});
  }
}
setTimeout(refresh, ${POLL_MS});
`;

const STYLE = `
*{box-sizing:border-box;margin:0}
body{display:flex;flex-direction:column;gap:8px;height:100vh;padding:16px;overflow:hidden;background:var(--bg);color:var(--fg);font:14px/1.35 system-ui,sans-serif;font-variant-numeric:tabular-nums}
main{display:flex;flex-direction:column;flex:1;gap:8px;min-height:0}
h1{display:-webkit-box;flex:none;-webkit-box-orient:vertical;-webkit-line-clamp:3;overflow:hidden;overflow-wrap:anywhere;font-size:16px}
ul{padding:0}li,footer,a{display:flex;align-items:center;gap:8px}
li span{flex:1;overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
i{width:9px;height:9px;border-radius:50%}
strong{font-size:32px;line-height:1;color:var(--line0)}
p,small{color:var(--muted)}main>p:last-child{font-size:12px}
svg{flex:1;width:100%;min-height:0}
path{fill:none;stroke-width:2;stroke-linejoin:round;vector-effect:non-scaling-stroke}
footer{justify-content:space-between}
a{color:var(--line0);font-weight:600;text-decoration:none}
a::after{content:'';position:fixed;inset:0}
img{width:20px;height:20px;border-radius:5px}`;

export const UNAVAILABLE = '<h1>This market is not available.</h1>';

export function figuresHtml(summary: Summary, lines: string[]): string {
  const { title, verdict, leaders, othersCount, facts } = summary;
  const rows = leaders.map(
    ({ name, figure }, index) =>
      `<li><i style="background:var(--line${index})"></i><span>${escapeHtml(name)}</span><b>${escapeHtml(figure)}</b></li>`,
  );
  const paths = lines.map((line, index) => `<path d="${line}" stroke="var(--line${index})"/>`);
  const more = othersCount > 0 ? ` · ${othersCount + leaders.length} outcomes` : '';
  return [
    `<h1>${escapeHtml(title)}</h1>`,
    verdict
      ? `<p><strong>${escapeHtml(verdict.figure)}</strong> ${verdict.caption}</p>`
      : `<ul>${rows.join('')}</ul>`,
    `<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${paths.reverse().join('')}</svg>`,
    `<p>${escapeHtml(facts)}${more}</p>`,
  ].join('');
}

function colors(look: Look, mode: 0 | 1): string {
  const lines = lineColors(look).map((pair, index) => `--line${index}:${pair[mode]}`);
  const [fg, muted] = [at(['#11141d', '#f1f3f9'], mode), at(['#4b5368', '#a9b1c5'], mode)];
  return `:root{--bg:${bg.panel[mode]};--fg:${fg};--muted:${muted};${lines.join(';')}}`;
}

export function embedHtml(
  look: Look,
  figures: string,
  urls: { figures: string; market: string },
): string {
  const name = escapeHtml(look.name);
  const logo = look.logoUrl ? `<img src="${look.logoUrl}" alt="">` : '';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>${name}</title>
<style>${colors(look, 0)}@media(prefers-color-scheme:dark){${colors(look, 1)}}${STYLE}</style>
<main data-source="${escapeHtml(urls.figures)}">${figures}</main>
<footer><a href="${escapeHtml(urls.market)}" target="_blank" rel="noopener">${logo}View on ${name}</a><small hidden>Not up to date</small></footer>
<script>${SCRIPT}</script>
</html>`;
}
