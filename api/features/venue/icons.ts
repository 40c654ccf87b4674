// The venue's icons, drawn from its logo, or else from its name's initial and its accent.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Connection } from 'mongoose';
import satori from 'satori';
import sharp from 'sharp';
import { readLogo } from '../../platform/venue/index.ts';
import { STANDARD_PALETTE } from '../../shared/venue/colors.ts';
import { hasOwnMark, initialOf, type Look } from '../../shared/venue/look.ts';
import { cornerColorOf, TILE_PIXELS } from './logo.ts';

/**
 * - `rounded`: shown as it is.
 * - `square`: iOS rounds it, and would fill anything clear with black.
 * - `maskable`: Android cuts it to a shape, and keeps only a circle of 80% for certain.
 * - `badge`: Android's status bar uses only its outline.
 */
export type IconShape = 'rounded' | 'square' | 'maskable' | 'badge';

const MASKABLE_SHARE = 0.72;
const FONT_SUBSETS = ['latin', 'latin-ext', 'vietnamese', 'cyrillic', 'cyrillic-ext', 'greek'];

const svg = (content: string): Buffer =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${TILE_PIXELS}" height="${TILE_PIXELS}" viewBox="0 0 32 32">${content}</svg>`,
  );

const priceLine = (color: string): Buffer =>
  svg(
    `<path d="M6.5 22c3 0 2.5-8 6-8 3 0 2.3 6 5.2 6 1.8 0 2.7-2.4 3.7-5" fill="none" stroke="${color}" stroke-width="3" stroke-linecap="round"/><circle cx="23.5" cy="9.5" r="2.5" fill="${color}"/>`,
  );

async function readFont(subset: string): Promise<{ name: string; data: Buffer }> {
  const file = `@fontsource/inter/files/inter-${subset}-700-normal.woff`;
  return { name: subset, data: await readFile(createRequire(import.meta.url).resolve(file)) };
}

/** As outlines, so that the machine needs no fonts. Undefined for a letter that Inter lacks. */
async function drawLetter(letter: string, color: string): Promise<Buffer | undefined> {
  const missing: string[] = [];
  const style = {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'center',
    width: '100%',
    height: '100%',
    fontSize: 0.62 * TILE_PIXELS,
    color,
  };
  const drawn = await satori(
    { type: 'div', key: null, props: { style, children: letter } },
    {
      width: TILE_PIXELS,
      height: TILE_PIXELS,
      fonts: await Promise.all(FONT_SUBSETS.map(readFont)),
      loadAdditionalAsset(_language, text) {
        missing.push(text);
        return Promise.resolve([]);
      },
    },
  );
  return missing.length === 0 ? Buffer.from(drawn) : undefined;
}

async function drawSymbol(look: Look, color: string): Promise<Buffer> {
  const letter = hasOwnMark(look) ? await drawLetter(initialOf(look.name), color) : undefined;
  return letter ?? priceLine(color);
}

async function drawTile(db: Connection, look: Look): Promise<Buffer> {
  const logo = look.logoUrl === null ? undefined : await readLogo(db);
  if (logo) return logo;
  const { solid, contrast } = look.palette ?? STANDARD_PALETTE;
  const symbol = await drawSymbol(look, contrast[1]);
  return sharp(symbol).flatten({ background: solid[1] }).png().toBuffer();
}

async function drawAtFullSize(db: Connection, look: Look, shape: IconShape): Promise<Buffer> {
  if (shape === 'badge') return drawSymbol(look, '#ffffff');
  const tile = await drawTile(db, look);
  if (shape === 'square') return tile;
  if (shape === 'rounded') {
    const corners = svg('<rect width="32" height="32" rx="9"/>');
    return sharp(tile)
      .composite([{ input: corners, blend: 'dest-in' }])
      .toBuffer();
  }
  const margin = Math.round((TILE_PIXELS * (1 - MASKABLE_SHARE)) / 2);
  const background = await cornerColorOf(tile);
  return sharp(tile)
    .resize(TILE_PIXELS - 2 * margin)
    .extend({ top: margin, right: margin, bottom: margin, left: margin, background })
    .toBuffer();
}

export async function drawIcon(
  db: Connection,
  look: Look,
  pixels: number,
  shape: IconShape = 'rounded',
): Promise<Buffer> {
  return sharp(await drawAtFullSize(db, look, shape))
    .resize(pixels)
    .png()
    .toBuffer();
}
