export const MAX_IMAGE_BYTES = 4 * 1024 * 1024;
export const MAX_IMAGE_MEGAPIXELS = 25;
export const MAX_IMAGES_PER_ACCOUNT = 2_000;

/** The longest side, in pixels, of what is stored. A `square` is cropped, and a `whole` is not. */
export const IMAGE_SIDES = { square: 256, whole: 512 } as const;
export type ImageShape = keyof typeof IMAGE_SIDES;

export const IMAGE_PATH = /^\/images\/([0-9a-f]{24})\.webp$/;

/** Outside /api, so that the service worker may keep it. An id never names other bytes. */
export const imageUrl = (id: string): string => `/images/${id}.webp`;
