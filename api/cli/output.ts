/** Progress goes to stderr, which leaves stdout to a command's result. */
export function report(line: string): void {
  console.error(line);
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en-US')} ${noun}${number === 1 ? '' : 's'}`;
}

/** Drops what a host can do nothing about. */
export function quietenOutput(): void {
  process.noDeprecation = true;

  // spl-token's bigint-buffer says this on import. Hunch leaves its native part unbuilt on purpose.
  const { warn } = console;
  console.warn = (...parts: unknown[]) => {
    if (!String(parts[0]).startsWith('bigint: Failed to load bindings')) warn(...parts);
  };

  // A closed terminal or pipe must not end the process before it has stopped in order.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
}
