import { formatCount } from './format.ts';

/** `1 report`, `1,200 reports`. */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
