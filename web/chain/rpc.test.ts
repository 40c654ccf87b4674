import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError } from '#shared/client/http';
import { api } from '../data/api/client.ts';
import { NodeRefusal, rpc } from './rpc.ts';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function refusal(status: number, headers = {}) {
  return new ApiError(new Response(null, { status, headers }), '');
}

/** Calls the relay, which gives these answers in turn. Resolves with the times of the calls. */
async function callWith(answers: (ApiError | object)[]) {
  const times: number[] = [];
  vi.spyOn(api, 'call').mockImplementation(() => {
    const answer = answers[times.push(Date.now()) - 1];
    return answer instanceof ApiError ? Promise.reject(answer) : Promise.resolve(answer as never);
  });
  const outcome = rpc('sendTransaction').catch((error: unknown) => error);
  await vi.advanceTimersByTimeAsync(60_000);
  return { times, outcome: await outcome };
}

test('a 429 is retried five times, with waits that double from 500 ms', async () => {
  const { times, outcome } = await callWith(Array.from({ length: 9 }, () => refusal(429)));
  expect(times).toEqual([0, 500, 1_500, 3_500, 7_500, 15_500]);
  expect(outcome).toMatchObject({ status: 429 });
});

test('the wait is at least what Retry-After asks', async () => {
  const answers = [refusal(429, { 'Retry-After': '4' }), { result: 'signature' }];
  expect(await callWith(answers)).toEqual({ times: [0, 4_000], outcome: 'signature' });
});

test("the node's refusal is told apart from no answer, and neither is retried", async () => {
  const refused = await callWith([{ error: { code: -32002, message: 'Blockhash not found' } }]);
  expect(refused).toEqual({ times: [0], outcome: new NodeRefusal('Blockhash not found') });
  const unanswered = await callWith([refusal(503)]);
  expect(unanswered.times).toHaveLength(1);
  expect(unanswered.outcome).toBeInstanceOf(ApiError);
});
