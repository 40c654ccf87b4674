// A program of its own: what Koa and the same database do with none of Hunch's work.
import { createServer } from 'node:http';
import { bodyParser } from '@koa/bodyparser';
import { Router } from '@koa/router';
import Koa from 'koa';
import { listen } from '../http/listen.ts';
import { readSettings } from '../platform/config/settings.ts';
import { openDatabase } from '../platform/db/database.ts';

// With Hunch's own connection options, so every write is majority and journaled.
const { db } = await openDatabase(readSettings(process.env));
const client = db.getClient();
// Apart from Hunch's tables, among which the audit allows no other.
const own = client.db(`${db.name}_baselines`);
const inserts = await own.createCollection('inserts');
const totals = await own.createCollection<{ _id: string; amount: number }>('totals');

const router = new Router();
router.get('/empty', (ctx) => {
  ctx.body = {};
});
router.post('/insert', bodyParser(), async (ctx) => {
  const { insertedId } = await inserts.insertOne({ order: ctx.request.body });
  ctx.body = { id: insertedId };
});
router.post('/transaction', bodyParser(), async (ctx) => {
  const order = ctx.request.body as { marketId: string };
  const add = { $inc: { amount: 1 } };
  await client.withSession((session) =>
    session.withTransaction(async () => {
      await totals.updateOne({ _id: order.marketId }, add, { session, upsert: true });
      await totals.updateOne({ _id: ctx.get('Cookie') }, add, { session, upsert: true });
      await inserts.insertOne({ order }, { session });
    }),
  );
  ctx.body = {};
});

const respond = new Koa().use(router.routes()).callback();
const server = createServer((request, response) => void respond(request, response));
console.log(`The baselines are running at ${await listen(server, '127.0.0.1', 0)}`);
