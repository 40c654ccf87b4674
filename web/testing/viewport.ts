const PIXELS_PER_REM = 16;

/** For what asks `useIsPhone`. Call it before rendering. */
export function setViewportWidth(pixels: number): void {
  window.innerWidth = pixels;
}

/** Knows `min-width` in rem. No other query matches. */
export function matchMedia(query: string): EventTarget {
  const rems = Number(/min-width: ([\d.]+)rem/.exec(query)?.[1]);
  return Object.defineProperty(new EventTarget(), 'matches', {
    get: () => window.innerWidth >= rems * PIXELS_PER_REM,
  });
}
