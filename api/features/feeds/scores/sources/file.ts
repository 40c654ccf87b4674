import { sheetText } from '../../../../platform/sheets/sheet.ts';
import { UnreadableError, type Reading } from './report.ts';
import { readSchedule } from './schedule.ts';
import { readScoreboard } from './scoreboard.ts';

/** For a file or a reply. A week of college games is about 3 MB, and games.csv about 2. */
export const MAX_SOURCE_MB = 32;

/** Reads a saved scoreboard or a games.csv, whichever the content is. */
export function readGamesFile(bytes: Uint8Array): Reading {
  const text = sheetText(bytes);
  const reading = /^\s*(\{|\[\s*[{\]])|"events"\s*:/.test(text)
    ? readScoreboard(text)
    : readSchedule(text);
  if (reading.reports.length > 0) return reading;
  const [problem] = reading.problems;
  throw new UnreadableError(problem ? `No game in it can be read. ${problem}` : 'It has no games.');
}
