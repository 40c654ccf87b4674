import { visibleText } from './visible-text.ts';

export const MAX_TAGS = 10;
export const MAX_TAG_LENGTH = 32;
export const MAX_PINNED = 12;

/** `#US Election` and `us_election` are both `us-election`. */
export function spellTag(typed: string): string {
  return visibleText(typed.normalize('NFKC'))
    .toLowerCase()
    .replace(/^#+|['’]/g, '')
    .trim()
    .replace(/[\s_-]+/g, '-');
}

/** Why a spelt tag cannot be one. The words continue its name. */
export function tagProblem(tag: string): string | undefined {
  if (Array.from(tag).length > MAX_TAG_LENGTH) {
    return `must be at most ${MAX_TAG_LENGTH} characters long`;
  }
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N}&+.-]*$/u.test(tag)) return undefined;
  return 'must begin with a letter or digit, and hold no signs but & + . and hyphens';
}

/** The distinct tags of a list that a person typed, such as `NBA, playoffs` or `#nba #playoffs`. */
export function splitTags(typed: string): string[] {
  const tags = typed.split(/[,;|\n]|\s(?=#)/).map(spellTag);
  return [...new Set(tags.filter(Boolean))];
}

export function typedTagsProblem(typed: string): string | undefined {
  const tags = splitTags(typed);
  if (tags.length > MAX_TAGS) return `A market has at most ${MAX_TAGS} tags.`;
  const problem = tags.map(tagProblem).find(Boolean);
  return problem && `Each tag ${problem}.`;
}
