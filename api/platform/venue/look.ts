import { hash } from 'node:crypto';
import { Schema, type Connection } from 'mongoose';
import { STANDARD_LOOK, type Look } from '../../shared/venue/look.ts';
import { defineModel } from '../db/model.ts';
import { memoizePer } from '../memoize.ts';
import { paletteOf } from './palette.ts';

/** What the host chooses. The rest of a look is worked out from it. */
type Choices = Omit<Look, 'palette' | 'lookVersion'>;

const ROW = 'look';

const venue = defineModel(
  'venue',
  new Schema<{ _id: string } & Partial<Choices>>({
    _id: String,
    name: String,
    headline: String,
    accent: String,
    logoUrl: String,
    links: [{ _id: false, label: String, url: String }],
  }),
);

function choicesIn(row: Partial<Choices> | null): Choices {
  const { name, headline, accent, logoUrl, links } = { ...STANDARD_LOOK, ...row };
  return { name, headline, accent, logoUrl, links };
}

const latest = memoizePer<Connection, { look: Look }>(() => ({ look: STANDARD_LOOK }));

function lookOf(db: Connection, row: Partial<Choices> | null): Look {
  const choices = choicesIn(row);
  const json = JSON.stringify(choices);
  const isStandard = json === JSON.stringify(choicesIn(null));
  const lookVersion = isStandard ? STANDARD_LOOK.lookVersion : hash('sha256', json).slice(0, 12);
  const known = latest(db);
  if (known.look.lookVersion !== lookVersion) {
    const palette = choices.accent === null ? null : paletteOf(choices.accent);
    known.look = { ...choices, palette, lookVersion };
  }
  return known.look;
}

/** Read anew each time, so that every process shows a change at once. */
export async function readLook(db: Connection): Promise<Look> {
  return lookOf(db, await venue(db).findById(ROW).lean());
}

/** The look as this process last read it, for when the database does not answer. */
export function lastReadLook(db: Connection): Look {
  return latest(db).look;
}

export async function readVenueName(db: Connection): Promise<string> {
  return (await readLook(db)).name;
}

export async function changeLook(db: Connection, changes: Partial<Choices>): Promise<Look> {
  const options = { upsert: true, returnDocument: 'after' } as const;
  return lookOf(db, await venue(db).findByIdAndUpdate(ROW, { $set: changes }, options).lean());
}
