import { expect, test } from 'vitest';
import { cableToDatabase } from '../../testing/cable.ts';
import { ownHunch } from '../../testing/hunch.ts';

test('readiness follows the database, and ends with a drain while serving goes on', async () => {
  const cable = await cableToDatabase();
  const hunch = await ownHunch({ env: { MONGODB_URI: cable.uri } });
  const ready = async () => (await hunch.visitor.fetch('/api/ready')).json() as Promise<object>;
  await expect.poll(ready).toEqual({ status: 'ready' });

  cable.cut();
  expect(await ready()).toEqual({
    code: 'unavailable',
    message: 'The database is not taking writes.',
  });
  cable.mend();
  await expect.poll(ready).toEqual({ status: 'ready' });

  hunch.running!.drain();
  expect(await ready()).toEqual({ code: 'unavailable', message: 'The server is shutting down.' });
  const health = await hunch.visitor.fetch('/api/health');
  expect([health.status, health.headers.get('Connection')]).toEqual([200, 'close']);
});
