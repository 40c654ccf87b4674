import { markets, type MarketRow } from '../../exchange/index.ts';
import { searchWords } from '../../shared/markets/search.ts';
import type { MarketView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { presentMarkets } from './present.ts';

const SHOWN = 5;
const CANDIDATES = 100;
/** Below this, two questions merely share a year or a verb. */
const LEAST_LIKENESS = 0.4;

/** Words that any question may hold. */
const FILLER = new Set(
  searchWords(
    `a an and any are as at be before by can did do does end for from has have how if in is it its
     next no of on or s than that the there this to was what when which who will with yes`,
  ),
);

const singular = (word: string): string => word.replace(/(?<=\p{L}{3})s$/u, '');

function keywordsOf(title: string): Set<string> {
  const words = searchWords(title).filter((word) => !FILLER.has(word));
  return new Set(words.map(singular));
}

/** The share of both questions' words that they have in common, from 0 to 1. */
function likeness(asked: Set<string>, other: Set<string>): number {
  const shared = [...asked].filter((word) => other.has(word)).length;
  return (2 * shared) / (asked.size + other.size);
}

export async function similarMarkets(deps: Deps, title: string): Promise<MarketView[]> {
  const asked = keywordsOf(title);
  const spellings = [...asked].flatMap((word) => [word, `${word}s`]);
  const open = { hidden: false, status: 'active', closesAt: { $gt: deps.now() } };
  // The stored words include the description's, so they only shortlist.
  const candidates = await markets
    .model(deps.db)
    .aggregate<MarketRow>([
      { $match: { ...open, searchWords: { $in: spellings } } },
      { $set: { shared: { $size: { $setIntersection: ['$searchWords', spellings] } } } },
      { $sort: { shared: -1, heat: -1 } },
      { $limit: CANDIDATES },
    ]);
  const closest = candidates
    .map((row) => ({ row, score: likeness(asked, keywordsOf(row.title)) }))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .slice(0, SHOWN)
    .map(({ row }) => row);
  return presentMarkets(deps, closest);
}
