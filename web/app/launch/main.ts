// Built by itself into a script inside index.html, so it runs before any file has been fetched.
// Whatever it imports is part of every page: keep that small, and free of packages.
import { showLook } from '../../venue/look.ts';
import { showSavedScreen } from './show.ts';

/** The addresses of the app's scripts. */
export interface Scripts {
  entry: string;
  /** All that the first screen will import, by the start of the screen's path. */
  preloads: Record<string, string[]>;
}

declare const SCRIPTS: Scripts;
const { entry, preloads } = SCRIPTS;

function startApp(): void {
  const links = Object.entries(preloads)
    .flatMap(([path, files]) => (location.pathname.startsWith(path) ? files : []))
    .map((href) => Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));
  const script = Object.assign(document.createElement('script'), { type: 'module', src: entry });
  document.head.append(script, ...links);
}

let isShown = false;
try {
  showLook();
  isShown = showSavedScreen(entry);
} finally {
  // The app's script would keep the browser from painting. A hidden tab gets no frames.
  if (isShown && !document.hidden) requestAnimationFrame(() => setTimeout(startApp));
  else startApp();
}
