import { vi } from 'vitest';
import { Agent } from './agent.ts';

/** Shows every answer that any `Agent` gets, until mocks are restored. Read a clone of it. */
export function watchAnswers(look: (method: string, response: Response) => Promise<void>): void {
  const real = Object.getOwnPropertyDescriptor(Agent.prototype, 'fetch')!.value as Agent['fetch'];
  vi.spyOn(Agent.prototype, 'fetch').mockImplementation(async function (this: Agent, path, init) {
    const response = await real.call(this, path, init);
    await look(init?.method ?? 'GET', response);
    return response;
  });
}
