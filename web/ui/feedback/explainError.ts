import { ApiError } from '#shared/client/http';
import { WriteError } from '#shared/client/writes';

/**
 * The server's own sentence, or the fallback when it was not Hunch that answered. A write gets the
 * fallback only if it is sure to have done nothing.
 */
export function explainError(
  error: unknown,
  fallback = 'Network error occurred. Please try again.',
): string {
  if (error instanceof WriteError) return error.message;
  return error instanceof ApiError && error.code ? error.explanation : fallback;
}

/** A title such as "Login failed" would be untrue of a write whose end is not known. */
export function describeFailure(
  title: string,
  error: unknown,
  fallback?: string,
): { title: string; description: string } {
  return {
    title: error instanceof WriteError ? 'Not confirmed' : title,
    description: explainError(error, fallback),
  };
}
