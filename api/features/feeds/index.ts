export { feedsFeature } from './feature.ts';
export { periodName, playOf } from './scores/disciplines.ts';
export { feedHealth } from './scores/health.ts';
export { dueToOpen, openDueGames } from './scores/opening.ts';
export { recordGames } from './scores/record.ts';
export { marketsOfRejectedResults } from './scores/rejected.ts';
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
