import { decodeText } from '../../../../platform/system/text.ts';
import { UnreadableError, type Reading } from './report.ts';
import { readSchedule } from './schedule.ts';
import { readScoreboard } from './scoreboard.ts';

/** For a file or a reply. A week of college games is about 3 MB, and games.csv about 2. */
export const MAX_SOURCE_MB = 32;

/** Reads a saved scoreboard or a games.csv, whichever the content is. */
export function readGamesFile(bytes: Uint8Array): Reading {
  const text = decodeText(bytes);
  if (text.trim() === '') throw new UnreadableError('It is empty.');
  if (text.startsWith('PK\x03\x04')) {
    throw new UnreadableError('It is a workbook or a ZIP archive. Save the sheet as CSV.');
  }
  if (/^.*\0/.test(text)) throw new UnreadableError('It is not UTF-8 text. Save it as that.');
  const reading = /^\s*(\{|\[\s*[{\]])|"events"\s*:/.test(text)
    ? readScoreboard(text)
    : readSchedule(text);
  if (reading.reports.length > 0) return reading;
  const [problem] = reading.problems;
  throw new UnreadableError(problem ? `No game in it can be read. ${problem}` : 'It has no games.');
}
