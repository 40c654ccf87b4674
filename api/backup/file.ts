// A backup file is a line that names its layout, then a gzip stream of parts. A part is a letter
// for its kind and one BSON document. The last part holds the SHA-256 of all those before it.
import { createHash } from 'node:crypto';
import { mongo } from 'mongoose';
import { z } from 'zod';
import { CLUSTERS } from '../shared/custody/clusters.ts';

export const SIGNATURE = 'HUNCH BACKUP ';
/** Layout 1 has no patch, moment or offset, and its header says when it was taken. */
export const LAYOUT = 2;
export const CHUNK_BYTES = 1 << 20;

export const KIND = {
  header: 'H',
  file: 'F',
  collection: 'C',
  patch: 'P',
  row: 'R',
  moment: 'M',
  end: 'E',
} as const;

/** The files of the data folder that a backup may hold. The genesis comes last, to mark a whole chain. */
export const PRACTICE_FILES = [
  'treasury.json',
  'localnet/transactions.jsonl',
  'localnet/height',
  'localnet/genesis.json',
] as const;
export type PracticeFile = (typeof PRACTICE_FILES)[number];

const document = z.record(z.string(), z.unknown());

const clusterTime = z.string().regex(/^\d+$/);
const header = z.object({
  takenAt: z.date(),
  formatVersion: z.number(),
  cluster: z.enum(CLUSTERS),
  genesisHash: z.string(),
  depositAddress: z.string(),
  ledgerHead: z.object({ seq: z.number(), hash: z.string() }),
});

export const SHAPES = {
  header,
  /** The next bytes of a file, or those that replace its own from `offset` on. */
  file: z.object({
    name: z.enum(PRACTICE_FILES),
    bytes: z.instanceof(Uint8Array),
    offset: z.number().optional(),
  }),
  /** The rows that follow are this collection's. */
  collection: z.object({ name: z.string(), options: document, indexes: z.array(document) }),
  /** The rows with these ids are gone, but for those that follow. */
  patch: z.object({ name: z.string(), ids: z.array(z.unknown()) }),
  /** When the copy is as of. With `since`, it holds only the changes after that. */
  moment: header.extend({ since: clusterTime.optional(), upTo: clusterTime }),
  end: z.object({ sha256: z.string() }),
};

export type Header = z.infer<typeof SHAPES.header>;
export type FilePart = z.infer<typeof SHAPES.file>;
export type MomentPart = z.infer<typeof SHAPES.moment>;
export type CollectionPart = z.infer<typeof SHAPES.collection>;

export type Part =
  | { kind: 'header'; value: Header }
  | { kind: 'file'; value: FilePart }
  | { kind: 'collection'; value: CollectionPart }
  | { kind: 'patch'; value: z.infer<typeof SHAPES.patch> }
  | { kind: 'moment'; value: MomentPart }
  /** As MongoDB stores it, so that no type and no order of fields is lost. */
  | { kind: 'row'; value: Uint8Array };

function frame(kind: keyof typeof KIND, value: object): Uint8Array[] {
  const bson =
    value instanceof Uint8Array ? value : mongo.BSON.serialize(value, { ignoreUndefined: true });
  return [Buffer.from(KIND[kind]), bson];
}

/** What goes into the gzip stream. */
export async function* encodeParts(parts: AsyncIterable<Part>): AsyncGenerator<Buffer> {
  const checksum = createHash('sha256');
  let pieces: Uint8Array[] = [];
  let size = 0;
  function take(): Buffer {
    const chunk = Buffer.concat(pieces);
    [pieces, size] = [[], 0];
    checksum.update(chunk);
    return chunk;
  }

  for await (const { kind, value } of parts) {
    for (const piece of frame(kind, value)) {
      pieces.push(piece);
      size += piece.length;
    }
    if (size >= CHUNK_BYTES) yield take();
  }
  yield take();
  yield Buffer.concat(frame('end', { sha256: checksum.digest('hex') }));
}
