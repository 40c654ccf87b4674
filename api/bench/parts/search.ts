import { TOPICS } from '../history.ts';
import { pick, seeded } from '../random.ts';
import { figure, type Line } from '../report.ts';
import { get, reads } from '../scripts.ts';
import type { Script } from '../load.ts';
import type { Site, Stage } from '../stage.ts';
import { againstATenth } from './scale.ts';

const random = seeded(3);

const withSwappedLetters = (word: string): string => word.replace(/(.)(.)(.)$/, '$2$1$3');

const WORK: Record<string, (site: Site) => Script> = {
  search: reads.search,
  'search with a typo': () => () =>
    get('typo', `/api/markets?limit=20&search=${withSwappedLetters(pick(random, TOPICS))}`),
  'related markets':
    ({ marketIds }) =>
    () =>
      get('related', `/api/markets/${pick(random, marketIds)}/related`),
  'category counts': () => () => get('categories', '/api/categories'),
};

/** On markets with few trades, which are quick to write. */
export async function search(stage: Stage): Promise<Line[]> {
  const sites = { small: await stage.site('fewMarkets'), large: await stage.site('manyMarkets') };
  // The first search builds the index.
  for (const { server } of Object.values(sites)) await fetch(`${server.url}/api/markets?search=a`);
  const lines: Line[] = [];
  for (const [name, scriptFor] of Object.entries(WORK)) {
    lines.push(await againstATenth(`10,000 markets: ${name}, mean`, sites, scriptFor));
  }
  const memory = sites.large.server.peakMemory();
  return [...lines, figure('10,000 markets: most memory', [memory, 'MB'], { atMost: 500 })];
}
