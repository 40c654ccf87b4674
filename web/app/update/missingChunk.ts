import { noop } from '@tanstack/react-query';
import { isThisTabOutdated, takeRelease } from './release.ts';

const KEY = 'hunch:reloaded-at';
/** If a reload did not help, another would not either. */
const LEAST_GAP_MS = 30_000;

/** Throws where the tab cannot remember having tried, since it could then reload for ever. */
async function recover(): Promise<void> {
  if (!(await isThisTabOutdated())) return;
  if (Date.now() - Number(sessionStorage.getItem(KEY)) < LEAST_GAP_MS) return;
  sessionStorage.setItem(KEY, String(Date.now()));
  await takeRelease();
}

/** A tab from an old release may ask for a chunk that the server no longer has. */
export function recoverFromMissingChunks(): void {
  addEventListener('vite:preloadError', () => void recover().catch(noop));
}
