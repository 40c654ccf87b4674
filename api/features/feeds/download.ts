import manifest from '../../../package.json' with { type: 'json' };
import type { Settings } from '../../platform/config/settings.ts';
import { UnreadableError } from '../../platform/sheets/unreadable.ts';

const TIMEOUT_MS = 10_000;

/** No reply came, or one with an error's status. */
export class UnreachableError extends Error {
  constructor(
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

export interface Caller {
  /** The Hunch that is asking. */
  site: Pick<Settings, 'publicUrl' | 'port'>;
  stopping: AbortSignal;
  timeoutMs?: number;
}

/** Some sources refuse requests that give no version and address, or that pose as a browser. */
export function userAgentOf({ publicUrl, port }: Caller['site']): string {
  return `Hunch/${manifest.version} (+${publicUrl ?? `http://localhost:${port}`})`;
}

export async function readBytes(response: Response, maxMb: number): Promise<Buffer> {
  if (!response.ok) {
    await response.body?.cancel();
    const seconds = Number(response.headers.get('Retry-After')) || 0;
    throw new UnreachableError(`It answered with HTTP status ${response.status}.`, seconds * 1000);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxMb * 2 ** 20) throw new UnreadableError(`It is larger than ${maxMb} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Throws an `UnreachableError` or an `UnreadableError`. Neither holds the URL, which may hold a key. */
export async function downloadText(url: string, maxMb: number, caller: Caller): Promise<string> {
  const { site, stopping, timeoutMs = TIMEOUT_MS } = caller;
  const timeout = AbortSignal.timeout(timeoutMs);
  const headers = { 'User-Agent': userAgentOf(site), Accept: 'application/json' };
  try {
    const signal = AbortSignal.any([stopping, timeout]);
    return new TextDecoder().decode(await readBytes(await fetch(url, { headers, signal }), maxMb));
  } catch (error) {
    if (error instanceof UnreachableError || error instanceof UnreadableError) throw error;
    if (timeout.aborted) throw new UnreachableError(`It took over ${timeoutMs / 1000} s.`);
    const code = (error as { cause?: { code?: string } }).cause?.code ?? 'no reply';
    throw new UnreachableError(`It could not be reached (${code}).`);
  }
}
