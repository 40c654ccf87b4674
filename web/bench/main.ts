// Usage: npm run bench:web [-- RUNS] [--slowdown N]. See docs/benchmarks.md.
import { mkdir, writeFile } from 'node:fs/promises';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Agent } from '../../api/testing/agent.ts';
import { Trader, usd } from '../../api/testing/trader.ts';
import { fail, ROOT } from '../../scripts/lib/run.js';
import { withHunch } from './instance.ts';
import { timesToPortfolio } from './portfolio.ts';
import { audit } from './scores.ts';

const MAX_RUNS = 15;
const PRESET_SLOWDOWN = 4;
const MAX_SLOWDOWN = 20;
const POSITIONS = 5;
const REPORTS = join(ROOT, 'test-results');

const { values, positionals } = parseArgs({
  options: { slowdown: { type: 'string' } },
  allowPositionals: true,
});
const runs = Number(positionals[0] ?? 3);
if (!Number.isInteger(runs) || runs < 1 || runs > MAX_RUNS) {
  fail(`The number of runs must be from 1 to ${MAX_RUNS}.`);
}

const slowdown = Number(values.slowdown ?? PRESET_SLOWDOWN);
if (!(slowdown >= 1 && slowdown <= MAX_SLOWDOWN)) {
  fail(`The slowdown must be from 1 to ${MAX_SLOWDOWN}.`);
}

async function repeat<T>(measure: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < runs) results.push(await measure());
  return results;
}

function medians(samples: Record<string, number>[]): Record<string, number> {
  const middleOf = (name: string): number =>
    samples.map((sample) => sample[name] ?? NaN).sort((a, b) => a - b)[runs >> 1] ?? NaN;
  return Object.fromEntries(Object.keys(samples[0] ?? {}).map((name) => [name, middleOf(name)]));
}

async function reportScores(pages: Record<string, [Agent, string]>): Promise<void> {
  const table: Record<string, Record<string, number>> = {};
  await mkdir(REPORTS, { recursive: true });
  for (const [name, [as, path]] of Object.entries(pages)) {
    const audits = await repeat(() => audit(as, path, slowdown));
    table[name] = medians(audits.map(({ figures }) => figures));
    const { shortfalls = [], html = '' } = audits.at(-1) ?? {};
    await writeFile(join(REPORTS, `lighthouse-${name}.html`), html);
    console.log(`${name} falls short in: ${shortfalls.join(', ') || 'nothing'}`);
  }
  console.log(
    `\nLighthouse, mobile, CPU slowed by ${slowdown}. The last full reports are in ${REPORTS}`,
  );
  console.table(table);
}

async function reportPortfolio(trader: Trader): Promise<void> {
  const times = Object.entries(medians(await repeat(() => timesToPortfolio(trader))));
  const first = times[0]?.[1] ?? NaN;
  const row = (ms: number): object => ({ ms, 'of the first': Number((ms / first).toFixed(2)) });
  console.log('\nTime to a readable portfolio');
  console.table(Object.fromEntries(times.map(([name, ms]) => [name, row(ms)])));
}

const load = (loadavg()[0] ?? 0).toFixed(1);
console.log(
  `Medians of ${runs}, on ${cpus().length} x ${cpus()[0]?.model ?? 'CPU'} at a load of ${load}`,
);

await withHunch(async (url) => {
  const trader = await Trader.signUp({ url }, { cash: usd(500) });
  const query = { status: 'active', sort: 'volume', limit: POSITIONS } as const;
  const markets = await trader.call('GET /api/markets', query);
  for (const market of markets) await trader.buy(market, { amount: '20' });

  await reportScores({
    landing: [new Agent({ url }), '/'],
    home: [trader, '/'],
    market: [trader, `/market/${markets[0]?.id ?? ''}`],
  });
  await reportPortfolio(trader);
});
