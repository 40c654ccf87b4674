import type { Feature } from '../deps.ts';

export function houseFeature(): Feature {
  return {};
}
