export { feedsFeature, marketsLeftToOperators } from './feature.ts';
export { openPeriods, periodsOf } from './prices/opening.ts';
export { healthOf, lookAt } from './prices/poll.ts';
export { readBoard, readTerms } from './prices/queries.ts';
export { exchanges } from './prices/sources/exchanges.ts';
export { simulatedChanceAbove } from './prices/sources/simulated.ts';
export { followPrices } from './prices/sync.ts';
export { crestUrls, storeCrest } from './scores/crests/store.ts';
export { periodName, playOf } from './scores/disciplines.ts';
export { feedHealth } from './scores/health.ts';
export { dueToOpen, openDueGames } from './scores/opening.ts';
export { recordGames } from './scores/record.ts';
export { fetchScoreboard } from './scores/sources/fetch.ts';
export { MAX_SOURCE_MB, readGamesFile } from './scores/sources/file.ts';
export { chancesOf } from './scores/sources/lines.ts';
export {
  UnreadableError,
  type GameReport,
  type Reading,
  type Team,
} from './scores/sources/report.ts';
export { games } from './scores/tables.ts';
