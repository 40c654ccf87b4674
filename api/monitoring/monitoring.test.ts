import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { readReserves } from '../features/treasury/index.ts';
import { ownHunch, refusal, usd, useHunch } from '../testing/hunch.ts';
import { Listener } from '../testing/listener.ts';
import { occupyPort } from '../testing/scratch.ts';

let nodeIsDown = false;
const hunch = useHunch({
  env: { HUNCH_METRICS_PORT: '0' },
  wrapTransport: (node) => (call) =>
    nodeIsDown ? Promise.reject(new Error('It is down')) : node(call),
});

const scrape = async () => (await fetch(hunch.running!.metricsUrl!)).text();

async function figure(series: string): Promise<number> {
  const line = (await scrape()).split('\n').find((each) => each.startsWith(`${series} `));
  return Number(line?.slice(series.length));
}

test('orders, commits, refusals, sockets and routes are counted', async () => {
  const market = await hunch.openMarket();
  const ada = await hunch.signUp({ cash: usd(10) });
  const socket = await Listener.connect(ada);
  const moved = await figure('hunch_batch_size_sum');

  await Promise.all([1, 2, 3].map((amount) => ada.buy(market, { amount })));
  await refusal(ada.buy(market, { amount: 50 }));
  await ada.fetch(`/api/markets/${market.id}`);

  expect(await figure('hunch_orders_total')).toBe(3);
  expect(await figure('hunch_batch_size_sum')).toBe(moved + 3);
  expect(await figure('hunch_commit_seconds_sum{result="committed"}')).toBeGreaterThan(0);
  expect(await figure('hunch_commands_total{kind="place_order",result="insufficient_cash"}')).toBe(
    1,
  );
  expect(
    await figure('hunch_http_request_seconds_count{route="POST /api/orders",status="200"}'),
  ).toBe(3);
  await expect.poll(() => figure('hunch_queue_depth')).toBe(0);
  expect(await scrape()).not.toContain(market.id);

  expect(await figure('hunch_sockets')).toBe(1);
  socket.socket.close();
  await expect.poll(() => figure('hunch_sockets')).toBe(0);
});

test("the watcher's lag grows while the node is away, and ends with its return", async () => {
  const look = (series: string) => () => {
    hunch.deps.wake('watch-deposits');
    return figure(series);
  };
  nodeIsDown = true;
  await expect.poll(look('hunch_job_failures_total{job_name="watch-deposits"}')).toBeGreaterThan(0);
  hunch.advanceClock(600_000);
  expect(await figure('hunch_watcher_lag_seconds')).toBeGreaterThanOrEqual(600);

  nodeIsDown = false;
  await expect.poll(look('hunch_watcher_lag_seconds')).toBeLessThan(600);
});

test('the reserves are those of the last check', async () => {
  await hunch.signUp({ cash: usd('0.25') });
  const { onChain } = await readReserves(hunch.deps);
  await expect
    .poll(() => {
      hunch.advanceClock(60_000);
      hunch.deps.wake('check-reserves');
      return figure('hunch_reserves_usdc{side="on_chain"}');
    })
    .toBe(Number(onChain) / 1e6);
  expect(await figure('hunch_reserves_usdc{side="owed"}')).toBe(Number(onChain) / 1e6);
  expect(await figure('hunch_reserves_check_age_seconds')).toBeLessThan(86_400);
});

test("they are on loopback, not on the app's port, and all in the manual", async () => {
  expect(hunch.running!.metricsUrl).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const path of ['/metrics', '/api/metrics']) {
    expect((await hunch.visitor.fetch(path)).status).toBe(404);
  }
  const manual = await readFile(new URL('../../docs/hosting.md', import.meta.url), 'utf8');
  const documented = [...manual.matchAll(/^\| `(hunch_\w+)`/gm)].map(([, name]) => name);
  const served = [...(await scrape()).matchAll(/^# TYPE (hunch_\w+)/gm)].map(([, name]) => name);
  expect(documented.sort()).toEqual(served.sort());
});

test('a port that is taken is explained', async () => {
  const env = { HUNCH_METRICS_PORT: String(await occupyPort()) };
  await expect(ownHunch({ env })).rejects.toThrow(/EADDRINUSE.*HUNCH_METRICS_PORT/);
});
