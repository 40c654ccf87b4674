// A node's URL often holds an API key. Nothing that leaves this file may quote it, which is why
// the errors of fetch are replaced and not wrapped.
import { z } from 'zod';
import { RateLimited, type RpcReply, type Transport } from './transport.ts';

const TIMEOUT_MS = 10_000;
const SHORTEST_SECRET = 8;

const envelope = z.union([
  z.object({
    error: z.object({ code: z.number(), message: z.string(), data: z.unknown().optional() }),
  }),
  z.object({ result: z.json() }),
]);

const systemError = z.object({ cause: z.object({ code: z.string().regex(/^[A-Z_]+$/) }) });

function retryAfterMs(response: Response): number {
  const header = response.headers.get('Retry-After') ?? '';
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : 0;
}

function secretsOf(url: URL): string[] {
  const parts = [url.password, ...url.searchParams.values(), ...url.pathname.split('/')];
  return [url.href, url.host, ...parts.filter((part) => part.length >= SHORTEST_SECRET)];
}

function parseReply(text: string): RpcReply {
  try {
    return envelope.parse(JSON.parse(text));
  } catch {
    throw new Error('its answer is not JSON-RPC');
  }
}

export function httpTransport(
  rpcUrl: string,
  closing: AbortSignal,
  timeoutMs = TIMEOUT_MS,
): Transport {
  const url = new URL(rpcUrl);
  const secrets = secretsOf(url);
  const headers = new Headers({ 'Content-Type': 'application/json' });
  if (url.username || url.password) {
    const credentials = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
    headers.set('Authorization', `Basic ${credentials.toString('base64')}`);
    url.username = url.password = '';
  }

  async function post(body: string): Promise<[Response, string]> {
    // AbortSignal.any would leave a trace of every call on the long-lived signal.
    const call = new AbortController();
    const abort = (): void => call.abort();
    const timer = setTimeout(abort, timeoutMs);
    closing.addEventListener('abort', abort);
    try {
      const init = { method: 'POST', headers, body, signal: call.signal };
      const response = await fetch(url, { ...init, redirect: 'manual' });
      return [response, await response.text()];
    } catch (error) {
      const code = systemError.safeParse(error).data?.cause.code ?? 'the connection failed';
      // eslint-disable-next-line preserve-caught-error -- the cause can quote the URL
      throw new Error(call.signal.aborted ? 'it did not answer in time' : code);
    } finally {
      clearTimeout(timer);
      closing.removeEventListener('abort', abort);
    }
  }

  return async (request) => {
    const [response, text] = await post(JSON.stringify({ jsonrpc: '2.0', id: 1, ...request }));
    if (response.status === 429) throw new RateLimited(retryAfterMs(response));
    if (!response.ok) throw new Error(`it answered with HTTP status ${response.status}`);
    const reply = parseReply(text);
    if ('result' in reply) return reply;
    // Some providers quote the key that they refuse.
    return parseReply(secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text));
  };
}
