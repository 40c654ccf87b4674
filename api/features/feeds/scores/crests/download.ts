// A reply of the feed names the address, so nothing about it is trusted.
import { hasFormat, type ImageFormat } from '../../../../platform/images/index.ts';
import { readBytes, userAgentOf, type Caller } from '../../download.ts';

const TIMEOUT_MS = 10_000;
const MAX_CREST_MB = 2;
const MAX_PIXELS = 4_096 ** 2;
const FORMATS: ImageFormat[] = ['png', 'jpeg', 'webp'];

const isWithin = ({ hostname }: URL, domain: string): boolean => hostname.endsWith(`.${domain}`);

/** The feed's own origin; and for ESPN's feed, the hosts of its pictures. */
export function isFeedsOwn(logo: string, feedUrl: string): boolean {
  const [url, feed] = [new URL(logo), new URL(feedUrl)];
  if (url.username || url.password) return false;
  const isEspnPicture =
    url.protocol === 'https:' && url.port === '' && isWithin(url, 'espncdn.com');
  return url.origin === feed.origin || (isEspnPicture && isWithin(feed, 'espn.com'));
}

export async function downloadCrest(
  logo: string,
  site: Caller['site'],
  stopping: AbortSignal,
): Promise<Buffer> {
  const response = await fetch(logo, {
    headers: {
      'User-Agent': userAgentOf(site),
      Accept: FORMATS.map((type) => `image/${type}`).join(),
    },
    redirect: 'error',
    signal: AbortSignal.any([stopping, AbortSignal.timeout(TIMEOUT_MS)]),
  });
  const bytes = await readBytes(response, MAX_CREST_MB);
  if (!hasFormat(bytes, FORMATS)) throw new Error(`It is not ${FORMATS.join(' or ')}.`);
  // Loaded on demand, to keep start-up quick.
  const { default: sharp } = await import('sharp');
  await sharp(bytes, { limitInputPixels: MAX_PIXELS }).metadata();
  return bytes;
}
