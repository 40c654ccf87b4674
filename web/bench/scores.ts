import lighthouse from 'lighthouse';
import type { Agent } from '../../api/testing/agent.ts';
import { withBrowser } from './instance.ts';

export interface Audit {
  figures: Record<string, number>;
  /** The audits that the page did not pass. */
  shortfalls: string[];
  html: string;
}

/** Lighthouse's mobile preset on a first visit: simulated slow 4G, and a CPU so many times slower. */
export function audit(as: Agent, path: string, cpuSlowdownMultiplier: number): Promise<Audit> {
  return withBrowser(as, async (_browser, port) => {
    const result = await lighthouse(as.server.url + path, {
      port,
      output: 'html',
      throttling: { cpuSlowdownMultiplier },
    });
    if (!result || result.lhr.runtimeError) {
      throw new Error(
        `Lighthouse could not load ${path}: ${result?.lhr.runtimeError?.message ?? ''}`,
      );
    }
    const { categories, audits, environment } = result.lhr;
    const scores = Object.values(categories).map(({ title, score }): [string, number] => [
      title,
      Math.round(100 * (score ?? NaN)),
    ]);
    const measured = (id: string): number => audits[id]?.numericValue ?? NaN;
    return {
      figures: {
        ...Object.fromEntries(scores),
        'LCP ms': Math.round(measured('largest-contentful-paint')),
        'TBT ms': Math.round(measured('total-blocking-time')),
        CLS: Number(measured('cumulative-layout-shift').toFixed(3)),
        // With the same slowdown, a slower machine scores lower.
        'CPU index': Math.round(environment.benchmarkIndex),
      },
      shortfalls: Object.values(audits)
        .filter(({ score }) => score !== null && score < 0.9)
        .map(({ id }) => id),
      html: String(result.report),
    };
  });
}
