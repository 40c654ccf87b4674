import { useDeferredValue, type ReactNode } from 'react';

interface RevealedProps {
  when: boolean;
  /** Holds the place until then. */
  fallback?: ReactNode;
  children: ReactNode;
}

/**
 * Draws its children after `when` turns true, in a render that React may interrupt. An answer from
 * the server otherwise draws a whole screen in one go, and a slow phone ignores taps until it is done.
 *
 * It is a component so that its caller stays out of that render: if a query that the render has
 * read is refetched meanwhile, React does all of it again without a pause.
 */
export function Revealed({ when, fallback, children }: RevealedProps): ReactNode {
  return useDeferredValue(when) && when ? children : fallback;
}
