// Every process works out the same moments from a secret, so a day has the same samples however
// many run or restart. They are drawn over the whole day: one sample does not tell when the next is.
import { createHmac } from 'node:crypto';
import { DAY, startOfUtcDay, type Time } from '../../../shared/time.ts';

export const SAMPLES_PER_DAY = 1_440;

export interface Sample {
  /** Rises with the time, across days too. */
  number: number;
  at: Time;
}

/** The samples of the UTC day that holds a time, earliest first. */
export function samplesOfDay(secret: Uint8Array, time: Time): Sample[] {
  const start = startOfUtcDay(time);
  const first = (start / DAY) * SAMPLES_PER_DAY;
  const draw = (index: number): number =>
    createHmac('sha256', secret).update(`hunch reward sample ${index}`).digest().readUIntBE(0, 6);
  return Array.from({ length: SAMPLES_PER_DAY }, (_, index) => start + (draw(first + index) % DAY))
    .sort((a, b) => a - b)
    .map((at, index) => ({ number: first + index, at }));
}
