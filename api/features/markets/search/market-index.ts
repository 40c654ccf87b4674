// The markets' terms, inverted: for each term, the markets that hold it.
import SearchableMap from 'minisearch/SearchableMap';
import { statusOf, type MarketRow } from '../../../exchange/index.ts';
import { slugsOf, type ListedCategory } from '../../../shared/markets/categories.ts';
import {
  categoryCloseness,
  closeness,
  MOST_EDITS,
  SURE_LETTERS,
  weighTerms,
  WEIGHTS,
  type Sought,
  type Wording,
} from '../../../shared/markets/search/match.ts';
import type { Time } from '../../../shared/time.ts';

/** A change to one of these has the market indexed again. */
export const WORDING_FIELDS = ['title', 'description', 'outcomeNames', 'tags', 'category'] as const;
/** What lists filter and sort by. A change is copied in. */
export const STANDING_FIELDS = [
  'status',
  'hidden',
  'closesAt',
  'createdAt',
  'heat',
  'volume',
  'series',
] as const;

const OPENNESS_FIELDS = ['status', 'hidden', 'closesAt'] as const;

export type Listed = Pick<
  MarketRow,
  '_id' | 'title' | 'category' | 'tags' | (typeof STANDING_FIELDS)[number]
>;
export type IndexedRow = Listed & Wording;

export interface Entry extends Listed {
  terms: Term[];
}

/** Markets, each with the weight of the term in it. */
type Postings = Map<Entry, number>;

export interface Term {
  text: string;
  postings: Postings;
}

interface Expansion {
  postings: Postings;
  closeness: number;
}

// Measured on the heap, and rounded up.
const BYTES_OF_AN_ENTRY = 700;
const BYTES_OF_A_TERM = 600;
const BYTES_OF_A_POSTING = 64;
/** Making room sorts all entries, so it is done in bulk. */
const FULL_AFTER_EVICTION = 0.9;

const bytesOf = ({ title, terms }: Entry): number =>
  BYTES_OF_AN_ENTRY + 2 * title.length + BYTES_OF_A_POSTING * terms.length;

const bytesOfTerm = (text: string): number => BYTES_OF_A_TERM + 2 * text.length;

const reachOf = (expansions: Expansion[]): number =>
  expansions.reduce((total, { postings }) => total + postings.size, 0);

/** Each market's best match for one sought word, among the candidates if there are any yet. */
function bestMatches(expansions: Expansion[], among?: Map<Entry, number>): Map<Entry, number> {
  const best = new Map<Entry, number>();
  for (const { postings, closeness } of expansions) {
    const shorter = among && among.size < postings.size ? among : postings;
    for (const entry of shorter.keys()) {
      const score = closeness * (postings.get(entry) ?? 0);
      if (score > (best.get(entry) ?? 0) && (!among || among.has(entry))) best.set(entry, score);
    }
  }
  return best;
}

export class MarketIndex {
  private readonly entries = new Map<string, Entry>();
  private readonly terms = new SearchableMap<Term>();
  private readonly byCategory = new Map<string, Postings>();
  /** Those whose stored status is `active`, though their end may have come. */
  readonly active = new Set<Entry>();
  private bytes = 0;
  /** When the newest market that there was no room for was created. Null while all are here. */
  leftOutUntil: number | null = null;
  hasEveryActiveMarket = true;
  /** Rises with each change that can alter which markets are open, or how they are filed. */
  version = 0;

  constructor(private readonly maxBytes: number) {}

  get size(): number {
    return this.entries.size;
  }

  get isFull(): boolean {
    return this.bytes >= this.maxBytes * FULL_AFTER_EVICTION;
  }

  get(id: string): Entry | undefined {
    return this.entries.get(id);
  }

  postingsOf(text: string): Postings | undefined {
    return this.terms.get(text)?.postings;
  }

  put(row: IndexedRow): void {
    const { _id, title, category, tags, status, hidden, closesAt, createdAt, heat, volume } = row;
    const known = this.entries.get(_id);
    if (known) this.remove(known);
    this.version += 1;

    const entry: Entry = {
      _id,
      title,
      category,
      tags,
      status,
      hidden,
      closesAt,
      createdAt,
      heat,
      volume,
      series: row.series,
      terms: [],
    };
    entry.terms = [...weighTerms(row)].map(([text, weight]) => {
      const term = this.terms.fetch(text, () => {
        this.bytes += bytesOfTerm(text);
        return { text, postings: new Map() };
      });
      term.postings.set(entry, weight);
      return term;
    });
    const inCategory = this.byCategory.get(category) ?? new Map<Entry, number>();
    this.byCategory.set(category, inCategory.set(entry, WEIGHTS.category));
    this.entries.set(_id, entry);
    if (status === 'active') this.active.add(entry);
    this.bytes += bytesOf(entry);
    if (this.bytes > this.maxBytes) this.makeRoom();
  }

  updateStanding(entry: Entry, fields: Partial<MarketRow>): void {
    if (OPENNESS_FIELDS.some((field) => field in fields && fields[field] !== entry[field]))
      this.version += 1;
    for (const field of STANDING_FIELDS) {
      if (field in fields) Object.assign(entry, { [field]: fields[field] });
    }
    if (entry.status === 'active') this.active.add(entry);
    else this.active.delete(entry);
  }

  noteLeftOut({ createdAt, status }: Listed): void {
    this.leftOutUntil = Math.max(this.leftOutUntil ?? createdAt, createdAt);
    // Until it is resolved, it may reopen.
    if (status !== 'resolved') this.hasEveryActiveMarket = false;
  }

  /**
   * Visits the markets that match every sought word, each with the score that `scoreOf` would give it.
   * The rarest word goes first, so a common one costs only as much as the others' matches.
   */
  match(
    search: Sought[],
    categories: readonly ListedCategory[],
    visit: (entry: Entry, score: number) => void,
  ): void {
    const [rarest = [], ...others] = search
      .map((sought) => this.expand(sought, categories))
      .sort((a, b) => reachOf(a) - reachOf(b));
    const [only] = rarest;
    if (only && rarest.length === 1 && others.length === 0) {
      only.postings.forEach((weight, entry) => visit(entry, weight * only.closeness));
      return;
    }
    let scores = bestMatches(rarest);
    for (const expansions of others) {
      const narrowed = bestMatches(expansions, scores);
      for (const [entry, score] of narrowed) narrowed.set(entry, score + (scores.get(entry) ?? 0));
      scores = narrowed;
    }
    scores.forEach((score, entry) => visit(entry, score));
  }

  private expand(sought: Sought, categories: readonly ListedCategory[]): Expansion[] {
    const { word, synonyms, allowsTypos } = sought;
    const near = new Set([
      ...this.terms.atPrefix(allowsTypos ? word.slice(0, SURE_LETTERS) : word).values(),
      ...synonyms.flatMap((synonym) => this.terms.get(synonym) ?? []),
      ...(allowsTypos
        ? [...this.terms.fuzzyGet(word, MOST_EDITS).values()].map(([term]) => term)
        : []),
    ]);
    const ofTerms = [...near].map(({ text, postings }) => ({
      postings,
      closeness: closeness(sought, text),
    }));
    const ofCategories = categories.flatMap((category) =>
      slugsOf(category)
        .flatMap((slug) => this.byCategory.get(slug) ?? [])
        .map((postings) => ({ postings, closeness: categoryCloseness(sought, category) })),
    );
    return [...ofTerms, ...ofCategories].filter((expansion) => expansion.closeness > 0);
  }

  private remove(entry: Entry): void {
    for (const { text, postings } of entry.terms) {
      postings.delete(entry);
      if (postings.size > 0) continue;
      this.terms.delete(text);
      this.bytes -= bytesOfTerm(text);
    }
    this.byCategory.get(entry.category)?.delete(entry);
    this.entries.delete(entry._id);
    this.active.delete(entry);
    this.bytes -= bytesOf(entry);
  }

  /** Resolved markets go first, and the oldest of them first. */
  private makeRoom(): void {
    const isLive = ({ status }: Entry): number => Number(status !== 'resolved');
    const expendable = [...this.entries.values()].sort(
      (a, b) => isLive(a) - isLive(b) || a.createdAt - b.createdAt,
    );
    for (const entry of expendable) {
      if (!this.isFull) return;
      this.remove(entry);
      this.noteLeftOut(entry);
    }
  }
}

export const isOpen = (market: Listed, now: Time): boolean =>
  !market.hidden && statusOf(market, now) === 'active';
