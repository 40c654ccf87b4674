// What Hunch asks of its own mongod, apart from storing data.
import { setTimeout as sleep } from 'node:timers/promises';
import mongoose, { type mongo } from 'mongoose';
import { LOOPBACK } from '../ports.ts';
import { codeOf } from '../startup-error.ts';

export const REPLICA_SET = 'hunch';
const ALREADY_INITIALIZED = 23;
const PROBE_TIMEOUT_MS = 2_000;

export function uriOf(port: number): string {
  return `mongodb://${LOOPBACK}:${port}/?directConnection=true`;
}

async function withClient<T>(
  port: number,
  work: (client: mongo.MongoClient) => Promise<T>,
  options?: mongo.MongoClientOptions,
): Promise<T> {
  const client = new mongoose.mongo.MongoClient(uriOf(port), {
    serverSelectionTimeoutMS: 10_000,
    ...options,
  });
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

/** Makes the server a replica set of one if it is new, and waits until it takes writes. */
export function becomePrimary(port: number, signal: AbortSignal): Promise<void> {
  return withClient(port, async (client) => {
    const admin = client.db('admin');
    const config = { _id: REPLICA_SET, members: [{ _id: 0, host: `${LOOPBACK}:${port}` }] };
    await admin.command({ replSetInitiate: config }).catch((error: unknown) => {
      if (codeOf(error) !== ALREADY_INITIALIZED) throw error;
    });
    while (!(await admin.command({ hello: 1 })).isWritablePrimary) {
      await sleep(25, undefined, { signal });
    }
  });
}

/** For a server started without its replica set, which then finds itself at this port. */
export async function rewriteMemberPort(port: number): Promise<void> {
  await withClient(port, (client) =>
    client
      .db('local')
      .collection('system.replset')
      .updateOne(
        {},
        { $set: { 'members.0.host': `${LOOPBACK}:${port}` } },
        { writeConcern: { journal: true } },
      ),
  );
}

/** Asks the mongod at this port to stop, but only if it is the one that serves these files. */
export function shutDownIfServing(port: number, dbPath: string): Promise<boolean> {
  const askToStop = async (client: mongo.MongoClient): Promise<boolean> => {
    const admin = client.db('admin');
    const { parsed } = (await admin.command({ getCmdLineOpts: 1 })) as {
      parsed: { storage?: { dbPath?: string } };
    };
    if (parsed.storage?.dbPath !== dbPath) return false;
    // A server that obeys drops the connection rather than answer.
    await admin.command({ shutdown: 1, force: true, timeoutSecs: 0 }).catch(() => undefined);
    return true;
  };
  const quickly = {
    serverSelectionTimeoutMS: PROBE_TIMEOUT_MS,
    connectTimeoutMS: PROBE_TIMEOUT_MS,
  };
  return withClient(port, askToStop, quickly).catch(() => false);
}
