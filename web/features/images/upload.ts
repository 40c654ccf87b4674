import { useIsMutating } from '@tanstack/react-query';
import type { Output } from '#shared/client/http';
import { IMAGE_SIDES, type ImageShape } from '#shared/images';
import { api } from '../../data/api/client.ts';

export type UploadedImage = Output<'POST /api/images'>;

export class UnreadablePicture extends Error {}

async function decode(file: File): Promise<HTMLImageElement> {
  const image = new Image();
  // The content security policy allows `data:`, and not `blob:`.
  image.src = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new UnreadablePicture());
    reader.readAsDataURL(file);
  });
  await image.decode().catch(() => Promise.reject(new UnreadablePicture()));
  return image;
}

/** Scaled here first, so that any photo or drawing which the browser can show uploads quickly. */
export async function uploadImage(file: File, shape: ImageShape): Promise<UploadedImage> {
  const image = await decode(file);
  const scale = (1.5 * IMAGE_SIDES.whole) / Math.max(image.width, image.height);
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(image.width * scale));
  canvas.height = Math.max(1, Math.round(image.height * scale));
  const context = canvas.getContext('2d');
  if (!context) throw new UnreadablePicture();
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const [, data = ''] = canvas.toDataURL('image/webp', 0.95).split(',');
  return api.call('POST /api/images', { data, shape });
}

export const UPLOADS = ['image-upload'];

/** A form that is sent meanwhile would go without its picture. */
export function useIsUploading(): boolean {
  return useIsMutating({ mutationKey: UPLOADS }) > 0;
}
