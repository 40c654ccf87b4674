import { expect } from 'vitest';
import type { NoticeKind } from '../shared/accounts/notices.ts';
import type { NoticeView } from '../shared/views.ts';
import type { Agent } from './agent.ts';

/** Newest first. */
export async function noticesOf(agent: Agent, kind: NoticeKind): Promise<NoticeView[]> {
  return (await agent.call('GET /api/notices', { limit: 500 })).filter(
    (each) => each.kind === kind,
  );
}

/** Waits until the inbox's notices of a kind are these, newest first. */
export function expectNotices(agent: Agent, kind: NoticeKind, expected: object[]): Promise<void> {
  return expect.poll(() => noticesOf(agent, kind)).toMatchObject(expected);
}
