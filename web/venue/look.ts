// The venue's name and look, known before any request. The launcher imports this: keep it small.
import { accentStyle, iconUrl, LOOK_META, STANDARD_LOOK, type Look } from '#shared/venue/look';

const STORAGE_KEY = 'hunch:look';

const pageJson = (): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="${LOOK_META}"]`)?.content;

const lookIn = (json = '{}'): Look => ({
  ...STANDARD_LOOK,
  ...(JSON.parse(json) as Partial<Look>),
});

/** The service worker's copy of the page may be older than what this device has since learnt. */
function lookAtLaunch(): Look {
  try {
    const isCopy = 'serviceWorker' in navigator && navigator.serviceWorker.controller !== null;
    return lookIn((isCopy ? localStorage.getItem(STORAGE_KEY) : null) ?? pageJson());
  } catch {
    return STANDARD_LOOK;
  }
}

let look = lookAtLaunch();
const listeners = new Set<() => void>();

export const currentLook = (): Look => look;

/** A sentence made as its module loads keeps this name until the next launch. */
export const venueName = (): string => look.name;

export function onLookChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Gives the look to the parts of the page that React does not draw. */
export function showLook(): void {
  const { documentElement: html } = document;
  for (const name of Array.from(html.style)) {
    if (name.startsWith('--accent-')) html.style.removeProperty(name);
  }
  html.style.cssText += accentStyle(look.palette);
  for (const link of document.querySelectorAll<HTMLLinkElement>('link[rel$="icon"]')) {
    const url = iconUrl(new URL(link.href).pathname, look);
    if (link.getAttribute('href') !== url) link.href = url;
  }
  // A market's page comes with a title of its own.
  if (document.title === lookIn(pageJson()).name) document.title = look.name;
}

/** Takes the look that the server has just given, and keeps it for the next launch. */
export function adoptLook(given: Look): void {
  const { name, headline, accent, palette, logoUrl, links, lookVersion } = given;
  const next = { name, headline, accent, palette, logoUrl, links, lookVersion };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(next));
  } catch {
    // With storage blocked there is no service worker either, so every page comes with its look.
  }
  if (lookVersion === look.lookVersion) return;
  look = next;
  showLook();
  for (const listener of listeners) listener();
}
