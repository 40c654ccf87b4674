import { createServer, type ServerResponse } from 'node:http';
import type { Registry } from 'prom-client';
import { listen, stopListening } from '../http/listen.ts';
import { codeOf, StartupError } from '../platform/startup-error.ts';

export interface MetricsAddress {
  host: string;
  port: number;
}

async function sendMetrics(registry: Registry, response: ServerResponse): Promise<void> {
  try {
    const text = await registry.metrics();
    response.writeHead(200, { 'Content-Type': registry.contentType }).end(text);
  } catch {
    response.writeHead(500).end('The metrics could not be gathered.\n');
  }
}

/** On a port of its own, so that no proxy in front of the app can publish it by mistake. */
export async function serveMetrics(
  registry: Registry,
  { host, port }: MetricsAddress,
): Promise<{ url: string; close: () => Promise<void> }> {
  const server = createServer((request, response) => {
    if (request.url?.split('?')[0] === '/metrics') void sendMetrics(registry, response);
    else response.writeHead(404).end('The metrics are at /metrics.\n');
  });
  const origin = await listen(server, host, port).catch((error: unknown) => {
    throw new StartupError(
      `Cannot serve metrics on ${host}, port ${port} (${String(codeOf(error))}). Check HUNCH_METRICS_HOST and HUNCH_METRICS_PORT.`,
    );
  });
  return { url: `${origin}/metrics`, close: () => stopListening(server) };
}
