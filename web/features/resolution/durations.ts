import { plural } from '../../ui/plural.ts';

const UNITS = [
  { name: 'day', seconds: 86_400, from: 2 },
  { name: 'hour', seconds: 3_600, from: 1 },
  { name: 'minute', seconds: 60, from: 1 },
];

/** `24 hours`, `3 days`, `90 seconds`: in the largest unit that says it exactly. */
export function formatDuration(seconds: number): string {
  const unit = UNITS.find(
    (each) => seconds % each.seconds === 0 && seconds >= each.from * each.seconds,
  );
  const count = seconds / (unit?.seconds ?? 1);
  return plural(count, unit?.name ?? 'second');
}

/** `2d 03h 10m`, `23h 59m 07s`, `4m 00s`. */
export function formatCountdown(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const parts = [
    [Math.floor(seconds / 86_400), 'd'],
    [Math.floor(seconds / 3_600) % 24, 'h'],
    [Math.floor(seconds / 60) % 60, 'm'],
    [seconds % 60, 's'],
  ] as const;
  const first = parts.findIndex(([count, unit]) => count > 0 || unit === 's');
  return parts
    .slice(first, first + 3)
    .map(([count, unit], index) => String(count).padStart(index === 0 ? 1 : 2, '0') + unit)
    .join(' ');
}
