// Made from the endpoint table. MongoDB's own profiler says how it ran each query.
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { makeOperator } from '../features/identity/index.ts';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { endpoints } from '../shared/endpoints/index.ts';
import { useHunch } from '../testing/hunch.ts';
import { goodInput, placesIn, type Fields } from '../testing/table/inputs.ts';
import { ownerOfEverything } from '../testing/table/owner.ts';
import { send } from '../testing/table/send.ts';

const hunch = useHunch();

const TABLE: Endpoint[] = Object.values(endpoints);
const isRead = ({ route }: Endpoint) => route.startsWith('GET ') && !route.includes('logout');
const endsTheSession = ({ route }: Endpoint) => /log(in|out)|signup|sessions|password/.test(route);

/** Each filter and each order of sorting can need an index of its own. */
function inputsFor(endpoint: Endpoint, known: Fields, ids: string[]): unknown[] {
  if (endpoint.route.includes(':id')) return ids.map((id) => goodInput(endpoint, { ...known, id }));
  if (!isRead(endpoint)) return [goodInput(endpoint, known)];
  const { marketId, ...rest } = known;
  const plain = endpoint.route.includes(':marketId') ? known : rest;
  const filters: Fields = { marketId, search: 'rain', category: 'economics' };
  const variants = placesIn(endpoint, plain).flatMap(({ path, schema, holding }) =>
    (schema.enum ?? (path in filters ? [filters[path]] : [])).map(holding),
  );
  return [goodInput(endpoint, plain), ...variants];
}

test("no route's query scans a collection", async () => {
  const { db } = hunch.deps;
  const { ann, known, privateIds } = await ownerOfEverything(hunch);
  await makeOperator(db, ann.user.email);
  await db.db!.command({ profile: 1, filter: { planSummary: /COLLSCAN/ } });

  const unanswered: string[] = [];
  const rank = (endpoint: Endpoint) => (isRead(endpoint) ? 0 : endsTheSession(endpoint) ? 2 : 1);
  for (const endpoint of TABLE.toSorted((a, b) => rank(a) - rank(b))) {
    const inputs = inputsFor(endpoint, { ...known, name: 'terms' }, privateIds);
    const outcomes = await Promise.all(inputs.map((input) => send(ann, endpoint, input)));
    if (isRead(endpoint) && outcomes.every(({ status }) => status >= 400)) {
      unanswered.push(endpoint.route);
    }
  }
  await db.collection('users').findOne({ firstName: 'a scan that the profiler must see' });
  await db.db!.command({ profile: 0 });

  const scans = await db
    .collection<{ ns: string; command: object }>('system.profile')
    // A change stream follows the log of operations, which has no index.
    .find({ op: { $ne: 'getmore' }, 'command.pipeline.$changeStream': { $exists: false } })
    .toArray();
  const described = scans.map(({ ns, command }) => `${ns} ${inspect(command, { depth: 4 })}`);
  expect(described).toEqual([expect.stringContaining('a scan that the profiler must see')]);
  // A read that was refused would prove nothing. No feed has a market here, but the lookups ran.
  expect(unanswered).toEqual(['GET /api/sports/games/:id', 'GET /api/price-markets/:marketId']);
});
