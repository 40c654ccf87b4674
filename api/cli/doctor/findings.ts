import { messageOf } from '../../platform/startup-error.ts';

export interface Finding {
  verdict: 'ok' | 'warn' | 'FAIL' | 'skip';
  subject: string;
  text: string;
}

export type Verdict = Omit<Finding, 'subject'>;

export const ok = (text: string): Verdict => ({ verdict: 'ok', text });
export const warn = (text: string): Verdict => ({ verdict: 'warn', text });
export const fail = (text: string): Verdict => ({ verdict: 'FAIL', text });
export const skip = (text: string): Verdict => ({ verdict: 'skip', text });

const asSentence = (text: string): string => text.replace(/\s+/g, ' ').replace(/\.?\s*$/, '.');

/** Whatever the check throws is a failure, which `remedy` then follows. */
export async function examine(
  subject: string,
  check: () => Verdict | Promise<Verdict>,
  remedy = '',
): Promise<Finding> {
  try {
    return { subject, ...(await check()) };
  } catch (error) {
    return { subject, ...fail(`${asSentence(messageOf(error))} ${remedy}`.trim()) };
  }
}
