/** Something the host can put right. The command line prints the message alone and exits with 1. */
export class StartupError extends Error {
  override name = 'StartupError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or database error. */
export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
