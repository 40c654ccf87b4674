// A browser's translator takes each text node out of the page and puts a `font` in its place. React
// still holds the old node, so a figure would freeze, and removing it would throw. So each node goes
// back in, emptied. When React next changes anything in that parent, it returns to the text that
// React wrote, and the translator does that again.

/** By parent, the nodes that are back in the page, with the text that they were emptied of. */
const emptied = new WeakMap<Node, Map<Text, string>>();

const isFont = (node: Node): boolean => node.nodeName === 'FONT';
const textsIn = (nodes: NodeList): Text[] => [...nodes].filter((node) => node instanceof Text);

function putBack({ target, removedNodes, nextSibling }: MutationRecord): void {
  const texts = emptied.get(target) ?? new Map<Text, string>();
  emptied.set(target, texts);
  for (const text of textsIn(removedNodes)) {
    if (text.parentNode) continue;
    if (!texts.has(text)) texts.set(text, text.data);
    text.data = '';
    target.insertBefore(text, nextSibling?.parentNode === target ? nextSibling : null);
  }
}

function untranslate(parent: Node, rewritten: Set<Node>): void {
  const texts = emptied.get(parent);
  if (!texts) return;
  emptied.delete(parent);
  for (const child of [...parent.childNodes]) if (isFont(child)) child.remove();
  for (const [text, original] of texts) if (!rewritten.has(text)) text.data = original;
}

function reconcile(records: MutationRecord[]): void {
  const translated = new Set<Node>();
  const rewritten = new Set<Node>();
  const changed = new Set<Node | null>();
  for (const { type, target, addedNodes } of records) {
    if (type === 'characterData') {
      rewritten.add(target);
      changed.add(target.parentNode);
    } else if ([...addedNodes].some(isFont)) {
      if (!isFont(target)) translated.add(target);
    } else {
      changed.add(target);
    }
  }
  // Last first, so that each record's next sibling is in the page again.
  for (const record of records.toReversed()) if (translated.has(record.target)) putBack(record);
  for (const parent of changed) {
    if (parent && !translated.has(parent)) untranslate(parent, rewritten);
  }
}

/** Keeps React's text live under the browser's translator. Returns a function that stops it. */
export function surviveTranslation(root: Node): () => void {
  const observer = new MutationObserver((records) => {
    reconcile(records);
    // Those are its own changes.
    observer.takeRecords();
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  return () => observer.disconnect();
}
