// npm run replay -- --file games.csv [--season YEAR] [--runs N]
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { readGamesFile } from '../../features/feeds/index.ts';
import { messageOf } from '../../platform/startup-error.ts';
import { formatShortDollars } from '../../shared/format.ts';
import { fromDecimal, max, min, ONE, sum, toDecimal, type Micros } from '../../shared/money.ts';
import { readOptions, wholeNumber } from '../../testing/options.ts';
import type { Scenario, Takings } from './game.ts';
import { pickSeason, playSeason, type Season } from './season.ts';

const RATES = ['0', '0.02', '0.07'].map((rate) => fromDecimal(rate));
const SCENARIOS: Scenario[] = [false, true].flatMap((isWatched) =>
  RATES.flatMap((rate) =>
    (rate > 0n ? [false, true] : [false]).map((feesDeter) => ({ rate, feesDeter, isWatched })),
  ),
);

const options = readOptions({
  file: z.string('must be the path of an nflverse games.csv'),
  season: wholeNumber.optional(),
  runs: wholeNumber.pipe(z.number().max(1_000, 'must be at most 1,000')).default(10),
});

function readSeason(): Season {
  // npm runs a script in the project's folder, and names the caller's.
  const path = resolve(process.env.INIT_CWD ?? '', options.file);
  try {
    const { reports, problems } = readGamesFile(readFileSync(path));
    for (const problem of problems) console.error(problem);
    return pickSeason(reports, options.season);
  } catch (error) {
    console.error(`${path} cannot be replayed. ${messageOf(error)}`);
    process.exit(1);
  }
}

const dollars = (amount: Micros): string => formatShortDollars((amount / ONE) * ONE);
const resultOf = ({ fees, pools }: Takings): Micros => fees + pools;

const { year, games, leftOut } = readSeason();
console.log(
  `The ${year} season: ${games.length} games, and ${leftOut} left out for want of a score or a line.`,
  `Traders are simulated. Each figure is the mean of seeds 1 to ${options.runs}.`,
);
console.table(
  SCENARIOS.map((scenario) => {
    const runs = Array.from({ length: options.runs }, (_, run) =>
      playSeason(games, scenario, run + 1),
    );
    const mean = (figureOf: (takings: Takings) => Micros): string =>
      dollars(sum(runs.map(figureOf)) / BigInt(runs.length));
    const results = runs.map(resultOf);
    return {
      watched: scenario.isWatched,
      rate: toDecimal(scenario.rate),
      'fees deter': scenario.feesDeter,
      volume: mean(({ volume }) => volume),
      fees: mean(({ fees }) => fees),
      pools: mean(({ pools }) => pools),
      house: mean(resultOf),
      worst: dollars(results.reduce((a, b) => min(a, b))),
      best: dollars(results.reduce((a, b) => max(a, b))),
      informed: mean(({ informed }) => informed),
      casual: mean(({ casual }) => casual),
    };
  }),
);
