// npm run simulate -- [--seed N] [--commands N] [--plant BUG]
import { randomInt } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { readOptions, wholeNumber } from '../options.ts';
import { BUGS } from './bugs.ts';
import { COMMANDS_PER_WORLD, simulate, totalOf } from './simulate.ts';

const WORLDS_PER_PROGRESS_LINE = 50;

const { seed, commands, plant } = readOptions({
  seed: wholeNumber.default(() => randomInt(1, 1e9)),
  commands: wholeNumber.default(1_000_000),
  plant: z.enum(Object.keys(BUGS) as (keyof typeof BUGS)[]).optional(),
});

const figure = (count: number): string => count.toLocaleString('en-US');
const worlds = Math.ceil(commands / COMMANDS_PER_WORLD);
const totals = new Map<string, number>();
let batches = 0;
let lastHash = '';
console.log(`Simulating ${figure(worlds)} worlds, from seed ${seed}`);

for (let world = 1; world <= worlds; world += 1) {
  const { failure, head, counts, ...own } = await simulate(seed + world - 1, {
    bug: plant && BUGS[plant],
  });
  if (failure) {
    const again = `--seed ${own.seed} --commands ${COMMANDS_PER_WORLD}${plant ? ` --plant ${plant}` : ''}`;
    console.error(
      `Seed ${own.seed} failed. ${failure}\nTo see it again: npm run simulate -- ${again}`,
    );
    process.exit(1);
  }
  for (const [what, count] of counts) totals.set(what, (totals.get(what) ?? 0) + count);
  batches += head.seq;
  lastHash = head.hash;
  if (world % WORLDS_PER_PROGRESS_LINE === 0) console.log(`${figure(world)} worlds passed`);
  await nextTurn();
}

for (const what of [...totals.keys()].sort()) {
  console.log(`${figure(totals.get(what) ?? 0).padStart(10)}  ${what}`);
}
const { user, system } = process.cpuUsage();
console.log(
  `${figure(totalOf(totals, 'command'))} commands, ${figure(batches)} batches and ` +
    `${figure(totalOf(totals, 'fault'))} faults in ${Math.round((user + system) / 1e6)} s of CPU. ` +
    `No promise was broken. The last head is ${lastHash}.`,
);
