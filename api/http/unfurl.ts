export interface PageDescription {
  title: string;
  description: string;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Gives a page its own title and the tags that chat apps read to show a link's preview. */
export function withDescription(
  html: string,
  page: PageDescription,
  url: string,
  siteName: string,
): string {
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
    meta('name', 'twitter:card', 'summary'),
    meta('name', 'twitter:title', page.title),
    meta('name', 'twitter:description', page.description),
  ];
  return (
    html
      .replace(/<meta\s+name="description"[^>]*>\s*/, '')
      // A function, because in a replacement string the `$1` of a price would be a pattern.
      .replace(/<title>[^<]*<\/title>/, () => tags.join('\n    '))
  );
}
