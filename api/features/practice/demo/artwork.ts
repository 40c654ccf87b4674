// The demo's pictures, as SVG on a square of 64. None is a real logo, flag or face.
import { at } from '../../../shared/invariant.ts';

const line = (d: string, width = 3.5): string =>
  `<path d="${d}" fill="none" stroke="#fff" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;
const shape = (d: string, opacity = 1): string =>
  `<path d="${d}" fill="#fff" fill-opacity="${opacity}" fill-rule="evenodd"/>`;
const disc = (x: number, y: number, radius: number, opacity = 1): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="#fff" fill-opacity="${opacity}"/>`;
const ring = (radius: number): string =>
  `<circle cx="32" cy="32" r="${radius}" fill="none" stroke="#fff" stroke-width="3.5"/>`;
const around = (count: number, part: string): string =>
  Array.from(
    { length: count },
    (_, step) => `<g transform="rotate(${(360 * step) / count} 32 32)">${part}</g>`,
  ).join('');

/** By a word of the market's title: a hue, and what is drawn on it. */
export const MOTIFS: Record<string, [hue: number, drawing: string]> = {
  polling: [350, shape('M14 36h8v14h-8zM42 28h8v22h-8z', 0.6) + shape('M28 15h8v35h-8z')],
  'shut down': [
    215,
    shape('M32 12l21 11H11zM12 47h40v5H12z') + line('M19 29v13M32 29v13M45 29v13', 5),
  ],
  treaty: [
    230,
    shape('M18 12h20l9 9v31H18z', 0.35) + line('M24 24h10M24 31h16M24 43q4-8 6-1t10-2', 3),
  ],
  ballot: [
    265,
    shape('M12 36h40v16H12z') + shape('M21 12h22v21H21z', 0.4) + line('M27 23l4 4 7-8'),
  ],
  'Premier League': [
    285,
    shape('M21 13h22v14a11 11 0 0 1-22 0zM23 47h18v5H23z') +
      line('M32 38v9M21 18h-7q0 12 9 12M43 18h7q0 12-9 12', 3),
  ],
  'Super Bowl': [
    20,
    shape('M13 51Q9 9 51 13 55 55 13 51z', 0.4) +
      line('M24 40l16-16M24 33l7 7M28.5 28.5l7 7M33 24l7 7', 2.5),
  ],
  'La Liga': [
    140,
    ring(19) + shape('M32 23l8.6 6.2-3.3 10H26.7l-3.3-10z') + around(5, line('M32 23v-9', 2.5)),
  ],
  'Formula 1': [
    0,
    line('M16 13v39') +
      shape('M19 14h32v24H19z', 0.3) +
      shape('M19 14h8v24h-8zM35 14h8v24h-8zM19 22h32v8H19z'),
  ],
  Bitcoin: [30, disc(32, 32, 21, 0.3) + ring(21) + line('M21 39l7-8 5 5 10-12M35 24h8v8')],
  'Which coin': [42, disc(24, 25, 13, 0.4) + disc(41, 28, 11, 0.6) + disc(31, 41, 12)],
  Solana: [165, shape('M36 9L17 36h12l-2 19 20-28H35z')],
  Ethereum: [
    245,
    line('M23 48V17M14 26l9-9 9 9', 4.5) +
      `<g opacity=".6">${line('M42 16v31M33 38l9 9 9-9', 4.5)}</g>`,
  ],
  Eurovision: [315, disc(20, 45, 7) + disc(42, 41, 7) + line('M25 45V18l22-4v27M25 26l22-4', 4)],
  film: [335, shape('M13 29h38v22H13zM28 34v12l10-6z') + shape('M11 19l37-8 2 8-37 8z', 0.6)],
  eShop: [
    5,
    shape('M20 21h24c14 0 16 27 5 27-5 0-6-7-10-7H25c-4 0-5 7-10 7-11 0-9-27 5-27z', 0.4) +
      line('M21 27v9M16.5 31.5h9', 3) +
      disc(41, 34, 2.5) +
      disc(46, 29, 2.5),
  ],
  company: [
    200,
    shape('M11 30h12v22H11zM43 24h10v28H43z', 0.5) +
      shape('M25 12h16v40H25zM29 18h8v3h-8zM29 26h8v3h-8zM29 34h8v3h-8z'),
  ],
  Starships: [
    255,
    shape('M32 8q12 12 8 34H24Q20 20 32 8zM32 21a4 4 0 1 0 .01 0z') +
      shape('M22 32l-6 14 6-2zM42 32l6 14-6-2zM27 45h10l-5 12z', 0.6),
  ],
  Linux: [180, shape('M11 14h42v29H11z', 0.3) + line('M19 23l7 6-7 6M31 35h10M23 51h18')],
  Fed: [150, line('M46 17L18 47', 4.5) + disc(21, 21, 7) + disc(43, 43, 7, 0.6)],
  inflation: [15, shape('M13 13h20l20 20-20 20-20-20zM22 19a3.5 3.5 0 1 0 .01 0z')],
  shrink: [
    205,
    shape('M12 20l13 14 9-7 18 17v8H12z', 0.3) + line('M12 20l13 14 9-7 17 16M51 33v10H41'),
  ],
};

const EMBLEMS = [
  shape('M32 11l18 6v15q0 15-18 22-18-7-18-22V17z', 0.45) + shape('M32 11l18 6v15q0 15-18 22z'),
  disc(32, 32, 9) + around(8, line('M32 12v6')),
  ring(18) + disc(32, 32, 9),
  around(4, shape('M32 32V11a10.5 10.5 0 0 1 0 21z')),
  line('M17 31l15-13 15 13M17 46l15-13 15 13', 6),
  around(5, shape('M32 10l7 22H25z')) + disc(32, 32, 7),
  shape('M32 10l22 22-22 22-22-22z', 0.45) + shape('M32 21l11 11-11 11-11-11z'),
  around(6, disc(32, 19, 8, 0.65)),
  line('M13 22q9-9 19 0t19 0M13 33q9-9 19 0t19 0M13 44q9-9 19 0t19 0', 4.5),
];

export function tile(hue: number, drawing: string): string {
  const stops = `<stop stop-color="hsl(${hue},78%,58%)"/><stop offset="1" stop-color="hsl(${(hue + 335) % 360},72%,34%)"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" viewBox="0 0 64 64"><linearGradient id="a" x2="1" y2="1">${stops}</linearGradient><path d="M0 0h64v64H0z" fill="url(#a)"/>${disc(58, 4, 28, 0.09)}${drawing}</svg>`;
}

/** The golden angle keeps the hues of neighbours far apart. */
export function emblem(number: number): string {
  return tile(Math.round(200 + number * 137.5) % 360, at(EMBLEMS, number % EMBLEMS.length));
}
