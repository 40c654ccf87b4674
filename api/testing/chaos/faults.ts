import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { at } from '../../shared/invariant.ts';
import type { ReplicaSet } from './replica-set.ts';
import type { Stage } from './stage.ts';
import { MOMENTS, type Moment } from './tapped-node.ts';
import { until } from './waiting.ts';

/** Enough that trading has truly resumed, and no more. */
const ANSWERS_AFTER_A_FAULT = 12;

type Blow = (stage: Stage, set: ReplicaSet, server: number) => Promise<unknown>;

const BLOWS = {
  'kill -9 of a server': ({ servers }, _, server) => at(servers, server).kill(),
  'kill -9 of both servers': ({ servers }) => Promise.all(servers.map((each) => each.kill())),
  'kill -9 of the primary': (_, { primary }) => primary.kill(),
  'kill -9 of a secondary': (_, { members, primary }) =>
    members.find((member) => member !== primary)!.kill(),
  'kill -9 of all three mongods': (_, { members }) =>
    Promise.all(members.map((each) => each.kill())),
  'step-down of the primary': (_, set) => set.stepDown(false),
  'forced step-down of the primary': (_, set) => set.stepDown(true),
} satisfies Record<string, Blow>;

export type Fault = [blow: keyof typeof BLOWS, moment?: Moment];

/** They come round in this order, so that a short run has the main kinds. */
export const FAULTS: Fault[] = [
  ['kill -9 of a server'],
  ['kill -9 of the primary'],
  ['step-down of the primary'],
  ['kill -9 of a server', 'signing'],
  ['kill -9 of a server', 'sending'],
  ['kill -9 of a server', 'recording'],
  ['kill -9 of a server', 'sweeping'],
  ['kill -9 of a server', 'sending cold'],
  ['kill -9 of both servers', 'recording cold'],
  ['forced step-down of the primary'],
  ['kill -9 of the primary', 'signing'],
  ['kill -9 of both servers', 'sending'],
  ['kill -9 of all three mongods'],
  ['kill -9 of a server'],
  ['step-down of the primary'],
  ['kill -9 of the primary', 'recording'],
  ['kill -9 of a secondary'],
  ['kill -9 of a server', 'signing'],
  ['forced step-down of the primary', 'sending'],
  ['kill -9 of the primary'],
  ['kill -9 of both servers', 'recording'],
  ['forced step-down of the primary'],
  ['kill -9 of a server', 'sending'],
  ['kill -9 of the primary', 'sweeping'],
  ['forced step-down of the primary', 'sending cold'],
];

export function nameOf([blow, moment]: Fault): string {
  return moment ? `${blow}, ${MOMENTS[moment]}` : blow;
}

/** Strikes, and brings back what it killed. Gives the milliseconds until an order was taken again. */
export async function inflict(
  [name, moment]: Fault,
  stage: Stage,
  set: ReplicaSet,
): Promise<number> {
  const { load, node, servers } = stage;
  let struckAt = 0;
  const strike = async (server: number): Promise<void> => {
    const blow: Blow = BLOWS[name];
    await blow(stage, set, server);
    struckAt = performance.now();
  };

  if (moment) {
    load.wantsPayouts = ['signing', 'sending', 'recording'].includes(moment);
    await node.at(moment, strike);
    load.wantsPayouts = false;
  } else {
    await sleep(randomInt(300));
    await strike(randomInt(servers.length));
  }

  const answered = load.commands.length;
  const resumed = until('trading resumes', () => load.lastOrderSentAt > struckAt);
  const [pause] = await Promise.all([
    resumed.then(() => performance.now() - struckAt),
    set.heal(),
    ...servers.map((server) => server.start()),
  ]);
  await until(
    'traders are answered',
    () => load.commands.length > answered + ANSWERS_AFTER_A_FAULT,
  );
  return pause;
}
