const UNITS = [
  { name: 'day', seconds: 86_400, from: 2 },
  { name: 'hour', seconds: 3_600, from: 1 },
  { name: 'minute', seconds: 60, from: 1 },
];

const inUnit = (count: number, unit: string, options: Intl.NumberFormatOptions): string =>
  count.toLocaleString('en-US', { style: 'unit', unit, ...options });

/** `24 hours`, `3 days`, `90 seconds`: in the largest unit that says it exactly. */
export function formatDuration(seconds: number): string {
  const unit = UNITS.find(
    (each) => seconds % each.seconds === 0 && seconds >= each.from * each.seconds,
  );
  return inUnit(seconds / (unit?.seconds ?? 1), unit?.name ?? 'second', { unitDisplay: 'long' });
}

/** `2d 03h 10m`, `23h 59m 07s`, `4m 00s`. */
export function formatCountdown(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const parts = [
    [Math.floor(seconds / 86_400), 'day'],
    [Math.floor(seconds / 3_600) % 24, 'hour'],
    [Math.floor(seconds / 60) % 60, 'minute'],
    [seconds % 60, 'second'],
  ] as const;
  const first = parts.findIndex(([count, unit]) => count > 0 || unit === 'second');
  return parts
    .slice(first, first + 3)
    .map(([count, unit], index) =>
      inUnit(count, unit, { unitDisplay: 'narrow', minimumIntegerDigits: index === 0 ? 1 : 2 }),
    )
    .join(' ');
}
