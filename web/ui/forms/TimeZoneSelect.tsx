import type { ReactNode } from 'react';
import { findTimeZone } from '#shared/markets/time-zones';
import { Select } from './Select.tsx';

export function ownTimeZone(): string {
  return findTimeZone(new Intl.DateTimeFormat().resolvedOptions().timeZone) ?? 'UTC';
}

interface TimeZoneSelectProps {
  value: string | undefined;
  onChange: (timeZone: string) => void;
}

export function TimeZoneSelect(props: TimeZoneSelectProps): ReactNode {
  const zones = new Set([ownTimeZone(), 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  const options = [...zones].map((zone) => ({ value: zone, label: zone.replaceAll('_', ' ') }));
  return <Select options={options} {...props} />;
}
