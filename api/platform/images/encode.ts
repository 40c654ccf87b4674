import pLimit from 'p-limit';
import { HunchError, invalidField } from '../../shared/errors.ts';
import {
  IMAGE_SIDES,
  MAX_IMAGE_BYTES,
  MAX_IMAGE_MEGAPIXELS,
  type ImageShape,
} from '../../shared/images.ts';
import { hasFormat } from './formats.ts';

const MAX_WAITING = 32;
const MAX_SECONDS = 10;

/** One at a time bounds the memory, and leaves Node's other threads to passwords and files. */
const queue = pLimit(1);

function unreadable(): never {
  throw invalidField('data', 'This is not a whole JPEG, PNG, WebP, AVIF or GIF picture.');
}

async function encode(file: Buffer, shape: ImageShape): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  if (!hasFormat(file)) unreadable();
  const picture = sharp(file, { autoOrient: true, limitInputPixels: false, failOn: 'error' });
  const { width, height, hasAlpha } = await picture.metadata().catch(unreadable);
  if (width * height > MAX_IMAGE_MEGAPIXELS * 1e6) {
    const message = `This picture is ${width} × ${height}. The most is ${MAX_IMAGE_MEGAPIXELS} megapixels.`;
    throw invalidField('data', message);
  }

  picture.timeout({ seconds: MAX_SECONDS });
  // A picture with a clear background is a logo, which a crop would spoil.
  const isLogo = hasAlpha && !(await picture.stats().catch(unreadable)).isOpaque;
  const side = IMAGE_SIDES[shape];
  const fit = shape === 'whole' ? 'inside' : isLogo ? 'contain' : 'cover';
  return picture
    .resize(side, side, { fit, background: 'transparent' })
    .webp({ quality: 85, smartSubsample: true })
    .toBuffer()
    .catch(unreadable);
}

/** Upright and small, with none of the file's metadata, such as where a photo was taken. */
export async function encodeImage(file: Buffer, shape: ImageShape): Promise<Buffer> {
  if (file.length > MAX_IMAGE_BYTES) {
    throw new HunchError('too_large', `A picture takes at most ${MAX_IMAGE_BYTES / 2 ** 20} MB.`);
  }
  if (queue.pendingCount >= MAX_WAITING) {
    throw new HunchError('unavailable', 'Many pictures are being uploaded. Try again shortly.', {
      retryAfterSeconds: 5,
    });
  }
  return queue(encode, file, shape);
}

export async function encodeDrawing(svg: string): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  return sharp(Buffer.from(svg)).removeAlpha().webp({ quality: 90, effort: 0 }).toBuffer();
}
