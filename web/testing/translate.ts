/**
 * Does to the page what Chrome's translator does, with capitals for the other language. It stands
 * alone, so that a browser test can run it in the page.
 */
export function translatePage(): void {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  const element = (name: string) => document.createElement(name);
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    if (!text.data.trim() || text.parentElement!.closest('font, style, script, textarea')) continue;
    const font = element('font');
    font.append(Object.assign(element('font'), { textContent: text.data.toUpperCase() }));
    text.before(font);
    text.remove();
  }
}
