import { ApiError } from '#shared/client/http';

/** The server's own sentence, or the fallback when it was not Hunch that answered. */
export function explainError(
  error: unknown,
  fallback = 'Network error occurred. Please try again.',
): string {
  return error instanceof ApiError && error.code ? error.explanation : fallback;
}
