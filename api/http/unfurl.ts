import { CARD_SIZE } from '../shared/sharing.ts';

export interface PageDescription {
  title: string;
  description: string;
  /** The path of its card. */
  imageUrl?: string;
  /** What the page is about, in schema.org's terms. */
  mainEntity?: object;
}

export interface PageListing {
  /** Without it, the page has the app's own title. */
  page?: PageDescription | undefined;
  /** Search engines are asked to leave it out. */
  isUnlisted?: true;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function structuredData(data: object): string {
  // No `<` of a title may end the script, or open a comment in it.
  const json = JSON.stringify({ '@context': 'https://schema.org', ...data });
  return `<script type="application/ld+json">${json.replaceAll('<', '\\u003c')}</script>`;
}

/** Gives a page its own title and the tags that chat apps read to show a link's preview. */
export function withDescription(
  html: string,
  page: PageDescription,
  { origin, path }: { origin: string; path: string },
  siteName: string,
): string {
  const url = origin + path;
  const meta = (attribute: string, name: string, content: string): string =>
    `<meta ${attribute}="${name}" content="${escapeHtml(content)}" />`;
  const tags = [
    `<title>${escapeHtml(page.title)}</title>`,
    meta('name', 'description', page.description),
    meta('property', 'og:type', 'website'),
    meta('property', 'og:site_name', siteName),
    meta('property', 'og:title', page.title),
    meta('property', 'og:description', page.description),
    meta('property', 'og:url', url),
    meta('name', 'twitter:card', page.imageUrl ? 'summary_large_image' : 'summary'),
    meta('name', 'twitter:title', page.title),
    meta('name', 'twitter:description', page.description),
  ];
  const { title: name, description, imageUrl, mainEntity } = page;
  const image = imageUrl && origin + imageUrl;
  if (image) {
    tags.push(
      meta('property', 'og:image', image),
      meta('property', 'og:image:width', String(CARD_SIZE.width)),
      meta('property', 'og:image:height', String(CARD_SIZE.height)),
      meta('property', 'og:image:alt', description),
    );
  }
  if (mainEntity) {
    tags.push(
      `<link rel="canonical" href="${escapeHtml(url)}" />`,
      structuredData({ '@type': 'WebPage', name, description, url, image, mainEntity }),
    );
  }
  return (
    html
      .replace(/<meta\s+name="description"[^>]*>\s*/, '')
      // A function, because in a replacement string the `$1` of a price would be a pattern.
      .replace(/<title>[^<]*<\/title>/, () => tags.join('\n    '))
  );
}
