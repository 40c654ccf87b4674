// npm run chaos -- [--faults N]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '../../bench/figures.ts';
import { Teardown } from '../../platform/async/teardown.ts';
import { messageOf } from '../../platform/startup-error.ts';
import { groupBy } from '../../shared/group-by.ts';
import { at } from '../../shared/invariant.ts';
import { readOptions, wholeNumber } from '../options.ts';
import { runDrills } from './drills.ts';
import { FAULTS, inflict, nameOf } from './faults.ts';
import { reckon } from './reckoning.ts';
import { ReplicaSet } from './replica-set.ts';
import { openStage } from './stage.ts';

const TRADERS = 8;

const { faults } = readOptions({ faults: wholeNumber.default(100) });

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

/** Gives a sentence for each thing that went wrong. */
async function run(folder: string, teardown: Teardown): Promise<string[]> {
  const set = await ReplicaSet.start(folder, teardown);
  const stage = await openStage(folder, set.uri, teardown);
  const { load, servers, db, chain } = stage;
  await load.signUp(TRADERS);
  load.start();

  const pauses: { name: string; ms: number }[] = [];
  while (pauses.length < faults) {
    const fault = at(FAULTS, pauses.length % FAULTS.length);
    const [name, ms] = [nameOf(fault), await inflict(fault, stage, set)];
    pauses.push({ name, ms });
    console.error(`${pauses.length}. ${name}: orders were taken again after ${seconds(ms)}`);
  }
  await load.stop();
  const drills = await runDrills(stage, set);
  const { acknowledged, lost, doubled, disagreements, payouts, transfers } = await reckon(
    db,
    chain,
    load.commands,
  );

  console.log('\nTimes, and the median and longest pause in trading:');
  for (const [name, own] of groupBy(pauses, (pause) => pause.name)) {
    const times = own.map(({ ms }) => ms);
    const figures = [median(times), Math.max(...times)].map((ms) => seconds(ms).padStart(8));
    console.log(`${String(own.length).padStart(4)}${figures.join('')}  ${name}`);
  }
  for (const { name, firstMs, laterMs } of drills) {
    const later = `${Math.round(median(laterMs))} ms`;
    console.log(
      `With ${name}, the first 503 took ${seconds(firstMs)}, and the median later one ${later}.`,
    );
  }
  console.log(
    `${load.retries} requests were sent again. ${payouts.paid} withdrawals were paid, ${payouts.signedAnew} of them signed anew.`,
  );
  console.log(
    `There were ${transfers.sweeps} sweeps, ${transfers.toCold} transfers to the cold wallet and ${transfers.fromCold} back.`,
  );
  console.log(
    `${faults} faults in ${seconds(performance.now())}: ${acknowledged} commands acknowledged, ${lost.length} lost, ${doubled.length} doubled.`,
  );

  const problems = [
    ...lost.map((command) => `Lost: ${command}`),
    ...doubled.map((command) => `Doubled: ${command}`),
    ...disagreements,
    ...load.surprises,
    ...servers.flatMap(({ complaints }) => complaints),
  ];
  if (disagreements.length === 0) console.log('Chain and ledger agree.');
  await stage.audit().then(console.log, (error: unknown) => {
    problems.push((error as { stdout?: string }).stdout || messageOf(error));
  });
  return problems;
}

const teardown = new Teardown();
const folder = await mkdtemp(join(tmpdir(), 'hunch-chaos-'));
const removeFolder = (): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 });
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(
    signal,
    () =>
      void teardown
        .run()
        .finally(removeFolder)
        .finally(() => process.exit(130)),
  );
}

const problems = await run(folder, teardown).catch((error: unknown) => [messageOf(error)]);
await teardown.run();
if (problems.length === 0) await removeFolder();
else console.error(['Chaos failed:', ...problems, `Its files are kept in ${folder}`].join('\n- '));
process.exit(problems.length === 0 ? 0 : 1);
