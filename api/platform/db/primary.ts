import { EventEmitter } from 'node:events';
import type { Connection, mongo } from 'mongoose';
import { memoizePer } from '../memoize.ts';

/** A planned handover takes less than this, and is waited out. */
const OUTAGE_AFTER_MS = 500;

function writableServers({ servers }: mongo.TopologyDescription): string {
  return [...servers.values()]
    .filter(({ isWritable }) => isWritable)
    .map(({ address, electionId }) => `${address} ${electionId?.toHexString() ?? ''}`)
    .join();
}

/** What the driver's own monitoring knows of the server that takes writes. It asks nothing. */
export class Primary extends EventEmitter<{ down: []; up: [] }> {
  /** Rises whenever the primary is lost or replaced, and so may have taken back a write. */
  primaryEpoch = 0;
  /** There has been no primary for a while, so asking would only mean waiting for a timeout. */
  isDown = false;
  private countdown: NodeJS.Timeout | undefined;

  constructor(client: mongo.MongoClient) {
    super();
    client.on('topologyDescriptionChanged', ({ previousDescription, newDescription }) => {
      const servers = writableServers(newDescription);
      if (servers === writableServers(previousDescription)) return;
      this.primaryEpoch += 1;
      this.isDown = false;
      clearTimeout(this.countdown);
      if (servers === '') this.countdown = setTimeout(() => this.goDown(), OUTAGE_AFTER_MS).unref();
      else this.emit('up');
    });
  }

  private goDown(): void {
    this.isDown = true;
    this.emit('down');
  }
}

/** The first call must find the connection working. */
export const primaryOf = memoizePer((db: Connection) => new Primary(db.getClient()));
