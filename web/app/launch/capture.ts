// Turns what the app has drawn into HTML and CSS that show the same with no script.
import { writtenRules } from '../theme/styleCache.ts';

/** Links stay, since they work without the app. */
const CONTROLS = 'button, input, select, textarea, label, form';
/** How Emotion names a class. */
const STYLE_CLASS = /css-[a-z\d]+/g;

export function captureHtml(screen: HTMLElement): string {
  const copy = screen.cloneNode(true) as HTMLElement;
  for (const part of copy.querySelectorAll('[data-unsaved]')) part.remove();
  for (const part of copy.querySelectorAll('[data-only-saved]')) part.removeAttribute('hidden');
  for (const control of copy.querySelectorAll(CONTROLS)) control.setAttribute('inert', '');
  return copy.outerHTML;
}

/** The page's rules, less those for classes that the HTML does not use. */
export function captureCss(html: string): string {
  const used = new Set(html.match(STYLE_CLASS));
  return writtenRules()
    .filter((rule) => rule.match(STYLE_CLASS)?.some((name) => used.has(name)) ?? true)
    .join('');
}
