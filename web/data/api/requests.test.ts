import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { UserView } from '#shared/views';
import { queryClient } from '../cache/queryClient.ts';
import { trendingQuery } from '../queries/markets.ts';
import { portfolioQuery } from '../queries/portfolio.ts';
import { onAccountChange, wipeOtherAccounts } from '../session/account.ts';
import { sessionQuery, setUser } from '../session/session.ts';
import { sleep } from '../util/sleep.ts';
import { api, unauthorized } from './client.ts';

const fetched = vi.fn<(path: string, init: RequestInit) => Promise<Response>>();
const answer = (status: number, body: object) =>
  fetched.mockResolvedValueOnce(Response.json(body, { status }));
const signedOut = { code: 'unauthorized', message: 'Unauthorized' };

beforeEach(() => {
  vi.stubGlobal('fetch', fetched.mockReset());
});
afterEach(() => {
  vi.unstubAllGlobals();
  queryClient.clear();
});

describe('the session', () => {
  test('is announced as ended by a private call, but not by a visit or a failed login', async () => {
    const announced = vi.fn();
    onTestFinished(unauthorized.subscribe(announced));
    // A page that the server did not mark as a visitor's, so the session is asked for.
    vi.stubGlobal('document', { querySelector: () => null });

    answer(401, signedOut);
    expect(await sessionQuery.fetch(undefined, 0)).toBeNull();
    answer(401, { code: 'invalid_credentials', message: 'Invalid email or password.' });
    await expect(
      api.call('POST /api/auth/login', { email: 'a@b.c', password: 'x' }),
    ).rejects.toThrow('401');
    expect(announced).not.toHaveBeenCalled();

    answer(401, signedOut);
    await expect(api.call('GET /api/portfolio')).rejects.toThrow('401: Unauthorized');
    expect(announced).toHaveBeenCalledOnce();
  });

  test.for(['before', 'after'])(
    'outlasts a call with the old cookie that is refused %s the new one arrives',
    async (when) => {
      const announced = vi.fn();
      onTestFinished(unauthorized.subscribe(announced));
      const replies: ((response: Response) => void)[] = [];
      fetched.mockImplementation(() => new Promise((reply) => replies.push(reply)));
      const reading = api.call('GET /api/portfolio');
      const renewing = api.call('POST /api/user/two-factor/on', { code: '123456' });
      await expect.poll(() => replies).toHaveLength(2);
      answer(200, { cash: '5' });

      const refuse = () => replies[0]!(Response.json(signedOut, { status: 401 }));
      if (when === 'before') refuse();
      await sleep(0);
      replies[1]!(Response.json({ recoveryCodes: [] }));
      await renewing;
      if (when === 'after') refuse();

      expect(await reading).toEqual({ cash: '5' });
      expect(announced).not.toHaveBeenCalled();
    },
  );

  test.each([502, 200])("outlasts someone else's page with status %d", async (status) => {
    queryClient.setQueryData(sessionQuery.key(), { id: 'ada' });
    fetched.mockResolvedValueOnce(new Response('<html></html>', { status }));
    await expect(sessionQuery.fetch(undefined, 0)).rejects.toThrow();
    expect(queryClient.getQueryData(sessionQuery.key())).toEqual({ id: 'ada' });
  });

  test('takes private data with it when it ends, and leaves public data', async () => {
    onTestFinished(onAccountChange(wipeOtherAccounts));
    await setUser({ id: 'ada' } as UserView);
    queryClient.setQueryData(portfolioQuery.key(), { cash: '5' });
    queryClient.setQueryData(trendingQuery.key(), {});

    await setUser(null);

    expect(queryClient.getQueriesData({})).toEqual([
      [sessionQuery.key(), null],
      [trendingQuery.key(), {}],
    ]);
  });
});
