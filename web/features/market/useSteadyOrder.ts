import { useState } from 'react';
import { byProbability } from '#shared/markets/outcomes';
import type { OutcomeView } from '#shared/views';

/** Likeliest first as of the page's opening, so that no row moves from under a finger. */
export function useSteadyOrder(outcomes: OutcomeView[]): OutcomeView[] {
  const [ids] = useState(() => byProbability(outcomes).map(({ id }) => id));
  return [...outcomes].sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}
