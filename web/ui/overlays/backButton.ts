// Back closes the overlay on top, and keeps the page.
//
// An overlay makes the page's history entry a buffer, and pushes a copy in which the page lives on.
// The router never hears of a buffer. Landing on one with an overlay open closes it and returns to
// the copy; with none open, the journey goes on past it. Nothing goes back when an overlay is closed
// by hand, since that could cancel whatever navigation follows.

interface EntryState {
  /** The router's count of its entries. A buffer and its copy have the same. */
  idx?: number;
  /** Marks a buffer, with the direction in which it will next be crossed. */
  buffer?: 1 | -1;
}

/** What Back does to each open overlay, the top one last. */
const overlays: (() => void)[] = [];
/** The entry that is known to have a buffer right behind it. */
let buffered: { idx: number | undefined } | undefined;
let isReturning = false;

const entryState = (): EntryState => (history.state as EntryState | null) ?? {};

export function ensureBuffer(): void {
  const state = entryState();
  if (buffered && buffered.idx === state.idx) return;
  history.replaceState({ ...state, buffer: -1 }, '');
  history.pushState({ ...state, buffer: undefined }, '');
  buffered = { idx: state.idx };
}

function onTraversal(event: PopStateEvent): void {
  const { buffer, ...state } = entryState();
  if (isReturning && !buffer) {
    isReturning = false;
    event.stopImmediatePropagation();
    // Only now, since closing may rewrite the address.
    overlays.at(-1)?.();
    return;
  }
  if (buffer && buffered?.idx === state.idx && overlays.length > 0) {
    isReturning = true;
    event.stopImmediatePropagation();
    history.forward();
    return;
  }
  buffered = undefined;
  if (!buffer) return;
  // There may be nothing behind the app's first entry, so that one has to be a page again.
  const isFirst = buffer === -1 && !state.idx;
  if (!isFirst) event.stopImmediatePropagation();
  history.replaceState(isFirst ? state : { ...state, buffer: -buffer }, '');
  history.go(buffer);
}

/** From the start, since buffers outlast a reload. Capturing puts it before the router. */
export function watchBackButton(): void {
  addEventListener('popstate', onTraversal, { capture: true });
}

/** Returns a function to call once the overlay has closed. */
export function addOverlay(onBack: () => void): () => void {
  overlays.push(onBack);
  return () => void overlays.splice(overlays.indexOf(onBack), 1);
}
