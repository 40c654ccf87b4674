// Any picture becomes a square, opaque tile, which shows on a light page, a dark one and a phone.
import sharp, { type Color } from 'sharp';
import type { Logo } from '../../platform/venue/index.ts';
import { bg } from '../../shared/venue/colors.ts';

export const TILE_PIXELS = 512;
/** Three times its size in the top bar. */
const THUMBNAIL_PIXELS = 84;
const CLEAR_LOGO_MARGIN = 64;
/** Of white. A logo that is lighter than this would fade on white. */
const LIGHT_LOGO = 0.75;

export async function cornerColorOf(picture: Buffer): Promise<Color> {
  const corner = { left: 0, top: 0, width: 1, height: 1 };
  const [r, g, b] = await sharp(picture).extract(corner).raw().toBuffer();
  return { r, g, b };
}

/** White, or the dark mode's page for a light logo. */
async function backgroundFor(picture: Buffer): Promise<Color> {
  // On black, a pixel counts by its opacity.
  const onBlack = await sharp(picture).flatten().greyscale().png().toBuffer();
  const [grey] = (await sharp(onBlack).stats()).channels;
  const opacity = (await sharp(picture).stats()).channels.at(-1);
  return (grey?.sum ?? 0) > LIGHT_LOGO * (opacity?.sum ?? 0) ? bg.DEFAULT[1] : bg.panel[0];
}

export async function tileOf(picture: Buffer): Promise<Buffer> {
  const { isOpaque } = await sharp(picture).stats();
  const background = await (isOpaque ? cornerColorOf(picture) : backgroundFor(picture));
  const margin = isOpaque ? 0 : CLEAR_LOGO_MARGIN;
  const side = TILE_PIXELS - 2 * margin;
  return sharp(picture)
    .flatten({ background })
    .resize(side, side, { fit: 'contain', background })
    .extend({ top: margin, right: margin, bottom: margin, left: margin, background })
    .png()
    .toBuffer();
}

/** The thumbnail travels inside the look, so it is there at the first paint and offline. */
export async function prepareLogo(picture: Buffer): Promise<Logo> {
  const tile = await tileOf(picture);
  const thumbnail = await sharp(tile).resize(THUMBNAIL_PIXELS).webp({ quality: 85 }).toBuffer();
  return { tile, url: `data:image/webp;base64,${thumbnail.toString('base64')}` };
}
