// A badge for each made-up team: an outline, a pattern and an emblem in its colour.
import type { Connection } from 'mongoose';
import { at } from '../../../shared/invariant.ts';
import { crestUrls, storeCrest, type Team } from '../../feeds/index.ts';
import { chance } from './script.ts';

const OUTLINES = [
  'M8 5h48v27c0 15-11 24-24 30C19 56 8 47 8 32z',
  'M32 2a30 30 0 1 0 0 60a30 30 0 1 0 0-60z',
  'M32 1l27 15.5v31L32 63 5 47.5v-31z',
  'M32 2c8 5 17 7 26 7c0 26-8 43-26 53C14 52 6 35 6 9c9 0 18-2 26-7z',
];
const PATTERNS = [
  'M32 0h32v64H32z',
  'M0 44L64 8v20L0 64z',
  'M11 0h8v64h-8zM28 0h8v64h-8zM45 0h8v64h-8z',
  'M0 38l32-16 32 16v26H0z',
];
const EMBLEMS = [
  // A star, a bolt, peaks, a crown, a bird and a tower.
  'M32 15l4.7 10.5 11.4 1.2-8.5 7.7 2.4 11.2L32 39.9l-10 5.7 2.4-11.2-8.5-7.7 11.4-1.2z',
  'M36 13L21 34h9l-3 16 16-22h-10z',
  'M15 41l12-22 7 12 4-6 11 16z',
  'M18 41l-2-19 9 8 7-13 7 13 9-8-2 19z',
  'M13 23c9-1 15 2 19 8c4-6 10-9 19-8c-9 4-15 10-19 21c-4-11-10-17-19-21z',
  'M21 17h5v4h3.5v-4h5v4H38v-4h5v10l-3 3v15H24V30l-3-3z',
];

function crestOf({ name, colors = [] }: Team): Buffer {
  const choose = (paths: string[]): string =>
    at(paths, Math.floor(chance(name + at(paths, 0)) * paths.length));
  const outline = choose(OUTLINES);
  return Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" viewBox="-6 -6 76 76">
      <clipPath id="outline"><path d="${outline}"/></clipPath>
      <path d="${outline}" fill="${at(colors, 0)}"/>
      <path d="${choose(PATTERNS)}" opacity="0.25" clip-path="url(#outline)"/>
      <path d="${choose(EMBLEMS)}" fill="#fff"/>
    </svg>`,
  );
}

/** Draws those that are not stored yet. */
export async function drawDemoCrests(db: Connection, teams: Team[]): Promise<void> {
  const byLogo = new Map(teams.flatMap((team) => (team.logo ? [[team.logo, team] as const] : [])));
  const stored = await crestUrls(db, [...byLogo.keys()]);
  for (const [logo, team] of byLogo) {
    if (stored.has(logo)) continue;
    // Loaded on demand, to keep start-up quick.
    const { default: sharp } = await import('sharp');
    const tile = sharp(crestOf(team)).flatten({ background: '#fff' }).png({ compressionLevel: 0 });
    await storeCrest(db, logo, await tile.toBuffer());
  }
}
