import { groupBy } from '../shared/group-by.ts';

/** Times are in milliseconds. */
export interface Figures {
  /** Answers with a 2xx status, each second. */
  rate: number;
  median: number;
  p99: number;
}

export function percentile(values: number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(Math.floor(sorted.length * share), sorted.length - 1)] ?? NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

/** How long each answer of one run took, by the kind of its call. */
export class Timings {
  private readonly times = new Map<string, number[]>();

  constructor(private readonly seconds: number) {}

  add(kind: string, milliseconds: number): void {
    const times = this.times.get(kind);
    if (times) times.push(milliseconds);
    else this.times.set(kind, [milliseconds]);
  }

  /** With no kind, of all calls together. */
  of(kind?: string): Figures {
    const times =
      kind === undefined ? [...this.times.values()].flat() : (this.times.get(kind) ?? []);
    return {
      rate: times.length / this.seconds,
      median: median(times),
      p99: percentile(times, 0.99),
    };
  }
}

/** Alternates the measurements, so that a slow spell of the machine falls on all of them. */
export async function interleaved<Name extends string>(
  measurements: Record<Name, () => Promise<Figures>>,
  rounds = 3,
): Promise<Record<Name, Figures>> {
  const taken: (Figures & { name: string })[] = [];
  for (let round = 0; round < rounds; round += 1) {
    for (const [name, measure] of Object.entries<() => Promise<Figures>>(measurements)) {
      taken.push({ name, ...(await measure()) });
    }
  }
  const middles = [...groupBy(taken, ({ name }) => name)].map(([name, own]) => {
    const middle = (key: keyof Figures): number => median(own.map((round) => round[key]));
    return [name, { rate: middle('rate'), median: middle('median'), p99: middle('p99') }];
  });
  return Object.fromEntries(middles) as Record<Name, Figures>;
}
