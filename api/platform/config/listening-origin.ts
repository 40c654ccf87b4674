const EVERY_INTERFACE = new Set(['0.0.0.0', '::']);

/** The address at which this machine reaches a server that listens on this host and port. */
export function listeningOrigin(host: string, port: number): string {
  const name = EVERY_INTERFACE.has(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  return `http://${name}:${port}`;
}
