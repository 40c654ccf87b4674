import { isDatabaseUnavailable } from '../../platform/db/database.ts';
import { messageOf } from '../../platform/startup-error.ts';

const MAX_LISTED = 100;

/** Keeps the first findings and counts the rest, since one fault can spoil a million rows. */
export class Findings {
  private readonly first: string[] = [];
  private unlisted = 0;

  add(...findings: string[]): void {
    for (const finding of findings) {
      if (this.first.length < MAX_LISTED) this.first.push(finding);
      else this.unlisted += 1;
    }
  }

  list(): string[] {
    return this.unlisted === 0
      ? this.first
      : [...this.first, `And ${this.unlisted} more like these.`];
  }
}

export function firstOf(all: string[]): string[] {
  const findings = new Findings();
  for (const finding of all) findings.add(finding);
  return findings.list();
}

/** Data too spoiled for one check must not cost the findings of the others. */
export async function checking(what: string, check: () => Promise<string[]>): Promise<string[]> {
  try {
    return await check();
  } catch (error) {
    if (isDatabaseUnavailable(error)) throw error;
    return [`${what} could not be checked: ${messageOf(error)}`];
  }
}
