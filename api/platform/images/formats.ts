/** How the files of each format that is taken begin, in hexadecimal. */
const SIGNATURES = {
  jpeg: /^ffd8ff/,
  png: /^89504e47/,
  webp: /^52494646.{8}57454250/,
  avif: /^0000.{4}66747970/,
  gif: /^47494638/,
};
const SIGNATURE_BYTES = 12;

export type ImageFormat = keyof typeof SIGNATURES;

/**
 * Ask before sharp sees an outsider's file. To name an SVG's format it parses the whole drawing,
 * which for a few packed kilobytes takes a gigabyte.
 */
export function hasFormat(
  file: Buffer,
  formats = Object.keys(SIGNATURES) as ImageFormat[],
): boolean {
  const beginning = file.toString('hex', 0, SIGNATURE_BYTES);
  return formats.some((format) => SIGNATURES[format].test(beginning));
}
