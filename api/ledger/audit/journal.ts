import type { ClientSession, Connection } from 'mongoose';
import type { LedgerAccount } from '../../engine/index.ts';
import type { Micros } from '../../shared/money.ts';
import { addPostings, GENESIS, hashOf, type Head } from '../batch.ts';
import { batchesIn, readHead, toBatch } from '../mongo-store.ts';

export interface Replay {
  /** Every balance, from the postings alone. */
  balances: Map<LedgerAccount, Micros>;
  problems: string[];
}

/** Walks the batches from the first, checking each link of the hash chain. */
export async function replayJournal(db: Connection, session: ClientSession): Promise<Replay> {
  const balances = new Map<LedgerAccount, Micros>();
  const problems: string[] = [];
  const head = await readHead(db, { session });
  let previous: Head = GENESIS;

  for await (const document of batchesIn(db).find({}, { session, sort: { _id: 1 } })) {
    const batch = toBatch(document);
    if (batch.seq !== previous.seq + 1) problems.push(`Batch ${previous.seq + 1} is missing.`);
    else if (batch.previousHash !== previous.hash) {
      problems.push(`Batch ${batch.seq} does not carry the hash of batch ${previous.seq}.`);
    }
    if (hashOf(batch) !== batch.hash) problems.push(`Batch ${batch.seq} does not match its hash.`);
    try {
      for (const { postings } of batch.entries) addPostings(balances, postings);
    } catch {
      problems.push(`Batch ${batch.seq} holds a posting that cannot be read.`);
    }
    previous = batch;
  }

  if (head.seq !== previous.seq || head.hash !== previous.hash) {
    problems.push(`The head, at ${head.seq}, is not the last batch, ${previous.seq}.`);
  }
  return { balances, problems };
}
