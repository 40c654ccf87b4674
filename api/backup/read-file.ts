import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { mongo } from 'mongoose';
import { codeOf, messageOf, StartupError } from '../platform/startup-error.ts';
import { cutShort, damaged, whyNoBackup, whyNotUnpacked } from './faults.ts';
import { CHUNK_BYTES, KIND, LAYOUT, SHAPES, SIGNATURE, type Part } from './file.ts';

/** MongoDB's largest document, and some room. */
const MAX_PART_BYTES = 17 * 1024 * 1024;
/** The kind's letter, and the length with which a BSON document begins. */
const PREFIX_BYTES = 5;
const FIRST_LINE = new RegExp(`^${SIGNATURE}(\\d+)\n`);
const MAY_FOLLOW: Record<Part['kind'], (Part['kind'] | 'nothing')[]> = {
  header: ['nothing'],
  collection: ['header', 'file', 'collection', 'row'],
  patch: ['header', 'collection', 'patch', 'row'],
  row: ['collection', 'patch', 'row'],
  file: ['header', 'collection', 'patch', 'row', 'file'],
  moment: ['header', 'collection', 'patch', 'row', 'file'],
};

/** One character for each byte. */
export async function readBeginning(file: string): Promise<string> {
  try {
    // A pipe could not be read a second time.
    if (!(await stat(file)).isFile()) throw new Error('it is not a file');
    return (await buffer(createReadStream(file, { end: 63 }))).toString('latin1');
  } catch (error) {
    const reason = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new StartupError(`${file} cannot be read: ${reason}.`);
  }
}

async function findStart(file: string): Promise<number> {
  const beginning = await readBeginning(file);
  const [line, layout] = FIRST_LINE.exec(beginning) ?? [];
  if (line === undefined) throw whyNoBackup(file, beginning);
  if (Number(layout) > LAYOUT) {
    throw new StartupError(`${file} was written by a newer Hunch. Upgrade Hunch.`);
  }
  return line.length;
}

async function* readFrames(file: string, start: number): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = pipeline(
    createReadStream(file, { start }),
    createGunzip({ chunkSize: CHUNK_BYTES }),
    // An error also ends the loop below.
    () => undefined,
  );
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= PREFIX_BYTES) {
      const size = 1 + rest.readUInt32LE(1);
      if (size <= PREFIX_BYTES || size > MAX_PART_BYTES) {
        throw damaged(file, 'a part has an impossible size');
      }
      if (rest.length < size) break;
      yield rest.subarray(0, size);
      rest = rest.subarray(size);
    }
  }
  if (rest.length > 0) throw cutShort(file);
}

function decode(frame: Buffer): Part | { kind: 'end'; value: { sha256: string } } {
  const bson = frame.subarray(1);
  const read = (): unknown => mongo.BSON.deserialize(bson, { promoteBuffers: true });
  switch (frame.toString('latin1', 0, 1)) {
    case KIND.row:
      return { kind: 'row', value: bson };
    case KIND.header:
      return { kind: 'header', value: SHAPES.header.parse(read()) };
    case KIND.file:
      return { kind: 'file', value: SHAPES.file.parse(read()) };
    case KIND.collection:
      return { kind: 'collection', value: SHAPES.collection.parse(read()) };
    case KIND.patch:
      return { kind: 'patch', value: SHAPES.patch.parse(read()) };
    case KIND.moment:
      return { kind: 'moment', value: SHAPES.moment.parse(read()) };
    default:
      return { kind: 'end', value: SHAPES.end.parse(read()) };
  }
}

async function explain(error: unknown, file: string, start: number): Promise<StartupError> {
  if (error instanceof StartupError) return error;
  const code = codeOf(error);
  if (typeof code !== 'string') return damaged(file, 'a part cannot be read');
  return code.startsWith('Z_')
    ? whyNotUnpacked(file, start, code)
    : new StartupError(`${file} cannot be read: ${messageOf(error)}.`);
}

/** The parts are to be believed only once this has come to its end without throwing. */
export async function* readBackupFile(file: string): AsyncGenerator<Part> {
  const start = await findStart(file);
  const checksum = createHash('sha256');
  let promised: string | undefined;
  let previous: Part['kind'] | 'nothing' = 'nothing';
  try {
    for await (const frame of readFrames(file, start)) {
      if (promised !== undefined) throw damaged(file, 'it goes on after its end');
      const part = decode(frame);
      if (part.kind === 'end') {
        promised = part.value.sha256;
      } else {
        if (!MAY_FOLLOW[part.kind].includes(previous))
          throw damaged(file, 'a part is out of order');
        previous = part.kind;
        checksum.update(frame);
        yield part;
      }
    }
  } catch (error) {
    throw await explain(error, file, start);
  }
  if (promised === undefined) throw cutShort(file);
  if (promised !== checksum.digest('hex')) throw damaged(file, 'it does not match its checksum');
}
