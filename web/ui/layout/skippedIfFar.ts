import type { SystemStyleObject } from '@chakra-ui/react';

/**
 * In a phone's one long column, what is far from the screen is neither laid out nor painted. Give
 * the most that it can be tall, or its buttons would seem to lie under what follows.
 */
export function skippedIfFar(height: string): SystemStyleObject {
  return { mdDown: { contentVisibility: 'auto', containIntrinsicHeight: `auto ${height}` } };
}
