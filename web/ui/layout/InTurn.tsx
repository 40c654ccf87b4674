import { startTransition, useEffect, useState, type ReactNode } from 'react';
import { useIsReturning } from '../hooks/useIsReturning.ts';

/** The parts that wait to be drawn. The first is next, or under way. */
const line: (() => void)[] = [];

function join(draw: () => void): () => void {
  // Two frames on, what was drawn at once is on the screen.
  if (line.push(draw) === 1) requestAnimationFrame(() => requestAnimationFrame(() => line[0]?.()));
  return () => {
    const place = line.indexOf(draw);
    line.splice(place, 1);
    if (place === 0) line[0]?.();
  };
}

interface InTurnProps {
  /** For the first items of a list, which are in sight. */
  atOnce?: boolean;
  /** Holds its place meanwhile. */
  fallback?: ReactNode;
  children: ReactNode;
}

/**
 * For what lies below the fold: it is drawn after the rest, one such part after another. The top
 * of a screen then shows sooner, and no commit or layout is long enough to hold up a tap.
 */
export function InTurn({ atOnce, fallback, children }: InTurnProps): ReactNode {
  const isReturning = useIsReturning();
  const [isDrawn, setDrawn] = useState(atOnce === true || isReturning);
  useEffect(
    () => (isDrawn ? undefined : join(() => startTransition(() => setDrawn(true)))),
    [isDrawn],
  );
  return isDrawn ? children : fallback;
}
