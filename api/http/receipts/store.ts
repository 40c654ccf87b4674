// What became of each write that came with an Idempotency-Key. The key itself is never stored, and
// the answer is encrypted with it, so a copy of the database gives away no API key, code or cookie.
import { hash } from 'node:crypto';
import { Schema, type Connection } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';
import { cipherFrom } from '../../platform/encryption.ts';
import { RECEIPT_LIFETIME_MS } from '../../shared/client/writes.ts';

export interface Answer {
  status: number;
  /** Null for none. */
  body: unknown;
  /** `Set-Cookie` lines, if the write began a session. */
  cookies: string[];
}

export interface Claim {
  route: string;
  /** Of the input, so that one key cannot stand for two requests. */
  fingerprint: string;
  /** Null for a route that is open to visitors. */
  userId: string | null;
  /** The session that it came with, which the write itself may have ended. */
  sessionId: string | null;
  /** For a `ledger` write: its `id`, and the fields of its path. */
  names: Record<string, string> | null;
}

interface Row extends Partial<Claim> {
  _id: string;
  state: 'running' | 'answered' | 'cancelled' | 'interrupted';
  encryptedAnswer?: string;
  createdAt: Date;
}

export type Receipt = Omit<Row, '_id' | 'encryptedAnswer'> & { answer: Answer | undefined };

const rowsOf = defineModel(
  'write_receipts',
  new Schema<Row>({
    _id: String,
    state: String,
    route: String,
    fingerprint: String,
    userId: String,
    sessionId: String,
    names: Object,
    encryptedAnswer: String,
    createdAt: Date,
  }).index({ createdAt: 1 }, { expireAfterSeconds: RECEIPT_LIFETIME_MS / 1000 }),
);

const idOf = (key: string): string => hash('sha256', key);

function receiptOf(key: string, { _id, encryptedAnswer, ...row }: Row): Receipt {
  const text = encryptedAnswer && cipherFrom('write receipts', key).decrypt(_id, encryptedAnswer);
  return { ...row, answer: text ? (JSON.parse(text) as Answer) : undefined };
}

export class ReceiptStore {
  constructor(
    private readonly db: Connection,
    private readonly now: () => number,
  ) {}

  async find(key: string): Promise<Receipt | null> {
    const row = await rowsOf(this.db).findById(idOf(key)).lean();
    return row && receiptOf(key, row);
  }

  /** Null if the key is now this write's, and otherwise the receipt that was there first. */
  claim(key: string, claim: Claim): Promise<Receipt | null> {
    return this.insertFirst(key, { ...claim, state: 'running' });
  }

  /** The same, but the key goes to no write, so a request that is still on its way is refused. */
  cancelIfUnclaimed(key: string): Promise<Receipt | null> {
    return this.insertFirst(key, { state: 'cancelled' });
  }

  async keepAnswer(key: string, answer: Answer): Promise<void> {
    const _id = idOf(key);
    const encryptedAnswer = cipherFrom('write receipts', key).encrypt(_id, JSON.stringify(answer));
    await rowsOf(this.db).updateOne(
      { _id, state: 'running' },
      { state: 'answered', encryptedAnswer },
    );
  }

  async markInterrupted(key: string): Promise<void> {
    await rowsOf(this.db).updateOne({ _id: idOf(key), state: 'running' }, { state: 'interrupted' });
  }

  /** For a write that began, and that the ledger has since shut out. */
  async markCancelled(key: string): Promise<void> {
    const change = { state: 'cancelled', $unset: { encryptedAnswer: 1 } };
    await rowsOf(this.db).updateOne({ _id: idOf(key) }, change);
  }

  /** One atomic step, so of a write and its cancellation exactly one wins. */
  private async insertFirst(key: string, fields: Partial<Row>): Promise<Receipt | null> {
    const $setOnInsert = { ...fields, createdAt: new Date(this.now()) };
    const earlier = await rowsOf(this.db)
      .findOneAndUpdate({ _id: idOf(key) }, { $setOnInsert }, { upsert: true })
      .lean();
    return earlier && receiptOf(key, earlier);
  }
}
