import { UnreadableError, type Reading } from './report.ts';
import { readSchedule } from './schedule.ts';
import { readScoreboard } from './scoreboard.ts';

/** For a file or a reply. A week of college games is about 3 MB, and games.csv about 2. */
export const MAX_SOURCE_MB = 32;

/** Everything that is read from a CSV is ASCII, so other eight-bit encodings do no harm. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  const isBigEndian = (first === 0xfe && second === 0xff) || first === 0;
  return new TextDecoder(isBigEndian ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** Reads a saved scoreboard or a games.csv, whichever the content is. */
export function readGamesFile(bytes: Uint8Array): Reading {
  const text = decode(bytes);
  if (text.trim() === '') throw new UnreadableError('It is empty.');
  if (text.startsWith('PK\x03\x04')) {
    throw new UnreadableError('It is a workbook or a ZIP archive. Save the sheet as CSV.');
  }
  const reading = /^\s*(\{|\[\s*[{\]])|"events"\s*:/.test(text)
    ? readScoreboard(text)
    : readSchedule(text);
  if (reading.reports.length > 0) return reading;
  const [problem] = reading.problems;
  throw new UnreadableError(problem ? `No game in it can be read. ${problem}` : 'It has no games.');
}
