// The files of the built app that a host's look takes the place of.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Middleware } from 'koa';
import type { Connection } from 'mongoose';
import { readLookOrLast } from '../../platform/venue/index.ts';
import { hasOwnMark, iconUrl, type Look } from '../../shared/venue/look.ts';
import type { IconShape } from './icons.ts';
import { drawMark } from './mark.ts';

const MANIFEST = '/manifest.webmanifest';
const FAVICON = '/favicon.svg';

const ICONS = new Map<string, [pixels: number, shape: IconShape]>([
  [FAVICON, [96, 'rounded']],
  ['/icons/icon-192.png', [192, 'rounded']],
  ['/icons/icon-512.png', [512, 'rounded']],
  ['/icons/maskable-512.png', [512, 'maskable']],
  ['/icons/apple-touch-180.png', [180, 'square']],
  ['/icons/badge-96.png', [96, 'badge']],
]);

interface Manifest {
  description: string;
  icons: { src: string }[];
  screenshots?: unknown;
  shortcuts: { icons?: unknown }[];
}

const hasOwnIcons = (look: Look): boolean => hasOwnMark(look) || look.accent !== null;

/** Its `id` stays, so a phone updates the app that it has. */
function manifestWith(look: Look, built: Manifest): object {
  const { name, headline } = look;
  const named = { ...built, name, short_name: name, description: headline ?? built.description };
  if (!hasOwnIcons(look)) return named;
  return {
    ...named,
    icons: built.icons.map((icon) => ({ ...icon, src: iconUrl(icon.src, look) })),
    // These pictures are of the standard look.
    screenshots: undefined,
    shortcuts: built.shortcuts.map((shortcut) => ({ ...shortcut, icons: undefined })),
  };
}

const asSvg = (png: Buffer): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><image width="32" height="32" href="data:image/png;base64,${png.toString('base64')}"/></svg>`;

export function serveLookFiles(db: Connection, webRoot: string): Middleware {
  const drawn = new Map<string, { lookVersion: string; png: Promise<Buffer> }>();

  /** Once for each look, however many ask. */
  function iconAt(path: string, look: Look, form: [number, IconShape]): Promise<Buffer> {
    const known = drawn.get(path);
    if (known?.lookVersion === look.lookVersion) return known.png;
    const png = drawMark(db, look, ...form);
    drawn.set(path, { lookVersion: look.lookVersion, png });
    png.catch(() => drawn.delete(path));
    return png;
  }

  return async (ctx, next) => {
    const { path } = ctx;
    const form = ICONS.get(path);
    // The service worker keeps the bare favicon for a whole release, so that one never changes.
    const isOwn = path === FAVICON ? 'look' in ctx.query : path === MANIFEST || form;
    const look = isOwn && (await readLookOrLast(db));
    if (look && form && hasOwnIcons(look)) {
      const png = await iconAt(path, look, form);
      ctx.type = path === FAVICON ? 'svg' : 'png';
      ctx.body = path === FAVICON ? asSvg(png) : png;
    } else if (look && path === MANIFEST) {
      const built = JSON.parse(await readFile(join(webRoot, MANIFEST), 'utf8')) as Manifest;
      ctx.type = 'webmanifest';
      ctx.body = JSON.stringify(manifestWith(look, built));
    } else await next();
  };
}
