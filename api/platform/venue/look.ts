import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Schema, type Connection } from 'mongoose';
import { STANDARD_LOOK, type Look } from '../../shared/venue/look.ts';
import { defineModel } from '../db/model.ts';
import { memoizePer } from '../memoize.ts';
import { paletteOf } from './palette.ts';

/** What the host chooses. The rest of a look is worked out from it. */
type Choices = Omit<Look, 'palette' | 'lookVersion'>;

export interface Logo {
  /** A square PNG, from which the icons are drawn. */
  tile: Buffer;
  url: string;
}

const ROW = 'look';
const MAX_WAIT_MS = 1_000;

const schema = new Schema<{ _id: string; logoTile?: Buffer | null } & Partial<Choices>>({
  _id: String,
  name: String,
  headline: String,
  accent: String,
  logoUrl: String,
  logoTile: Buffer,
  links: [{ _id: false, label: String, url: String }],
});
schema.path('logoTile').select(false);
const venue = defineModel('venue', schema);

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

/** For the app's files, which are served even while the database is slow or away. */
export async function readLookOrLast(db: Connection): Promise<Look> {
  const late = sleep(MAX_WAIT_MS, null, { ref: false });
  return (await Promise.race([readLook(db).catch(() => null), late])) ?? latest(db).look;
}

export async function readVenueName(db: Connection): Promise<string> {
  return (await readLook(db)).name;
}

export async function readLogo(db: Connection): Promise<Buffer | undefined> {
  return (await venue(db).findById(ROW, 'logoTile'))?.logoTile ?? undefined;
}

/** What is left out stays as it is. */
export async function changeLook(
  db: Connection,
  { logo, ...rest }: Partial<Omit<Choices, 'logoUrl'>> & { logo?: Logo | null },
): Promise<Look> {
  const picture = { logoUrl: logo?.url ?? null, logoTile: logo?.tile ?? null };
  const changes = logo === undefined ? rest : { ...rest, ...picture };
  const options = { upsert: true, returnDocument: 'after' } as const;
  return lookOf(db, await venue(db).findByIdAndUpdate(ROW, { $set: changes }, options).lean());
}
