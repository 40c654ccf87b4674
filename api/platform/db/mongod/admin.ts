// What Hunch asks of its own mongod, apart from storing data.
import { setTimeout as sleep } from 'node:timers/promises';
import mongoose, { type mongo } from 'mongoose';
import { codeOf } from '../../startup-error.ts';
import { LOOPBACK } from '../../system/ports.ts';

export const REPLICA_SET = 'hunch';
const ALREADY_INITIALIZED = 23;
const USER = 'hunch';
const AUTHENTICATION_FAILED = 18;
const PROBE_TIMEOUT_MS = 2_000;

/** A mongod on this machine. */
export interface Server {
  port: number;
  /** Undefined for one that asks for none. */
  password?: string | undefined;
}

export function uriOf(port: number, password?: string): string {
  const address = `${LOOPBACK}:${port}/?directConnection=true`;
  if (password === undefined) return `mongodb://${address}`;
  return `mongodb://${USER}:${password}@${address}&authSource=admin`;
}

/** Signs in as a member of the replica set would, which works before any user exists. */
async function withClient<T>(
  { port, password }: Server,
  work: (client: mongo.MongoClient) => Promise<T>,
  options?: mongo.MongoClientOptions,
): Promise<T> {
  const client = new mongoose.mongo.MongoClient(uriOf(port), {
    serverSelectionTimeoutMS: 10_000,
    ...(password !== undefined && {
      auth: { username: '__system', password },
      authSource: 'local',
      authMechanism: 'SCRAM-SHA-256',
    }),
    ...options,
  });
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

async function userSignsIn(port: number, password: string): Promise<boolean> {
  const client = new mongoose.mongo.MongoClient(uriOf(port, password));
  try {
    await client.connect();
    return true;
  } catch (error) {
    if (codeOf(error) === AUTHENTICATION_FAILED) return false;
    throw error;
  } finally {
    await client.close();
  }
}

/** Anyone could have added a user while there was no password, so a new password ends them all. */
async function replaceUsers(admin: mongo.Db, password: string): Promise<void> {
  await admin.collection('system.users').deleteMany();
  await admin.command({
    createUser: USER,
    pwd: password,
    roles: ['root'],
    mechanisms: ['SCRAM-SHA-256'],
  });
}

/** Makes the server a replica set of one if it is new, and waits until it takes Hunch's writes. */
export function becomePrimary(server: Server, signal: AbortSignal): Promise<void> {
  const { port, password } = server;
  return withClient(server, async (client) => {
    const admin = client.db('admin');
    const config = { _id: REPLICA_SET, members: [{ _id: 0, host: `${LOOPBACK}:${port}` }] };
    await admin.command({ replSetInitiate: config }).catch((error: unknown) => {
      if (codeOf(error) !== ALREADY_INITIALIZED) throw error;
    });
    while (!(await admin.command({ hello: 1 })).isWritablePrimary) {
      await sleep(25, undefined, { signal });
    }
    if (password !== undefined && !(await userSignsIn(port, password))) {
      await replaceUsers(admin, password);
    }
  });
}

/** For a server started without its replica set, which then finds itself at this port. */
export async function rewriteMemberPort(server: Server): Promise<void> {
  await withClient(server, (client) =>
    client
      .db('local')
      .collection('system.replset')
      .updateOne(
        {},
        { $set: { 'members.0.host': `${LOOPBACK}:${server.port}` } },
        { writeConcern: { journal: true } },
      ),
  );
}

/** Asks the mongod at this port to stop, but only if it is the one that serves these files. */
export function shutDownIfServing(server: Server, dbPath: string): Promise<boolean> {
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
  return withClient(server, askToStop, quickly).catch(() => false);
}
