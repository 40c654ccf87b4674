import { formatCount } from './format.ts';

const RULES = new Intl.PluralRules('en-US');

/** `1 report`, `1,200 reports`. */
export function plural(count: number, one: string, other = `${one}s`): string {
  return `${formatCount(count)} ${RULES.select(count) === 'one' ? one : other}`;
}
