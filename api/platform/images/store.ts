import { hash } from 'node:crypto';
import { mongo, type Connection } from 'mongoose';
import { HunchError, invalidField } from '../../shared/errors.ts';
import { MAX_IMAGES_PER_ACCOUNT, type ImageShape } from '../../shared/images.ts';
import { DAY, type Time } from '../../shared/time.ts';
import { insertIfRoom } from '../db/quota.ts';
import { derivedId } from '../ids.ts';
import { encodeDrawing, encodeImage } from './encode.ts';
import { images } from './table.ts';

const UNUSED_FOR_MS = DAY;
const CHECKS_AT_ONCE = 500;
const DUPLICATE_KEY = 11000;

const idOf = (file: Buffer, shape: ImageShape, ownerId = ''): string =>
  derivedId('image', ownerId, shape, hash('sha256', file));

/** For the server's own pictures, which stay until they are deleted. Answers with the id. */
export async function storeImage(
  db: Connection,
  file: Buffer,
  { shape }: { shape: ImageShape },
): Promise<string> {
  const _id = idOf(file, shape);
  const bytes = await encodeImage(file, shape);
  await images(db).updateOne({ _id }, { $setOnInsert: { bytes } }, { upsert: true });
  return _id;
}

/** For SVG that the server wrote itself. It stays. */
export async function storeDrawing(db: Connection, _id: string, svg: string): Promise<void> {
  await images(db).updateOne({ _id }, { bytes: await encodeDrawing(svg) }, { upsert: true });
}

/** The same file again is the same upload. */
export async function storeUpload(
  db: Connection,
  file: Buffer,
  { shape, ownerId, now }: { shape: ImageShape; ownerId: string; now: Time },
): Promise<string> {
  const _id = idOf(file, shape, ownerId);
  const checkAt = now + UNUSED_FOR_MS;
  if ((await images(db).updateOne({ _id }, { checkAt })).matchedCount > 0) return _id;

  const row = { _id, bytes: await encodeImage(file, shape), ownerId, checkAt };
  const quota = { owner: ownerId, counted: { ownerId }, most: MAX_IMAGES_PER_ACCOUNT };
  const isStored = await insertIfRoom(images(db), row, quota).catch((error: unknown) => {
    if (error instanceof mongo.MongoServerError && error.code === DUPLICATE_KEY) return true;
    throw error;
  });
  if (isStored) return _id;
  throw new HunchError(
    'limit_reached',
    `An account keeps at most ${MAX_IMAGES_PER_ACCOUNT} pictures. Unused ones go after a day.`,
  );
}

/** Call it before showing uploads: it checks whose they are, and puts off their removal. */
export async function claimUploads(
  db: Connection,
  ownerId: string,
  wanted: (string | null | undefined)[],
  now: Time,
): Promise<void> {
  const ids = [...new Set(wanted.filter((id) => typeof id === 'string'))];
  if (ids.length === 0) return;
  const own = { _id: { $in: ids }, ownerId };
  const { matchedCount } = await images(db).updateMany(own, { checkAt: now + UNUSED_FOR_MS });
  if (matchedCount < ids.length) {
    throw invalidField('imageId', 'A picture is not among your uploads. Upload it again.');
  }
}

export async function readImage(db: Connection, id: string): Promise<Buffer | undefined> {
  const row = await images(db).findById(id);
  return row ? Buffer.from(row.bytes) : undefined;
}

export async function deleteImage(db: Connection, id: string): Promise<void> {
  await images(db).deleteOne({ _id: id });
}

/** Those that a market shows stay with it. The others go at the next check. */
export async function disownUploads(db: Connection, ownerId: string): Promise<void> {
  await images(db).updateMany({ ownerId }, { $unset: { ownerId: 1 }, checkAt: 0 });
}

export async function removeUnusedUploads(
  db: Connection,
  now: Time,
  findUsed: (ids: string[]) => Promise<string[]>,
): Promise<void> {
  const due = { checkAt: { $lte: now } };
  const rows = await images(db).find(due, '_id').limit(CHECKS_AT_ONCE).lean();
  if (rows.length === 0) return;
  const ids = rows.map(({ _id }) => _id);
  const used = { _id: { $in: await findUsed(ids) }, ...due };
  await images(db).updateMany(used, { checkAt: now + UNUSED_FOR_MS });
  // One that was claimed meanwhile is no longer due.
  await images(db).deleteMany({ _id: { $in: ids }, ...due });
}
