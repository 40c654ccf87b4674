// @ts-check
import { fail } from './run.js';
import { aptInstall, isOnPath } from './system.js';

const PACKAGES = ['webkit2gtk-driver', 'xvfb'];

export const WEBKIT_MISSING = `WebKitGTK is missing. On Debian, install ${PACKAGES.join(' and ')}.`;

/** Its browser has no headless mode, and so needs a display. */
export const hasWebKit = () => ['WebKitWebDriver', 'Xvfb'].every(isOnPath);

export async function prepareWebKit() {
  if (!hasWebKit()) await aptInstall('WebKitGTK', PACKAGES);
  if (!hasWebKit()) fail(WEBKIT_MISSING);
}
