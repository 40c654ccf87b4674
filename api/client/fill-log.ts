import { coalesceCalls } from '../platform/async/coalesce-calls.ts';
import type { Client } from '../shared/client/http.ts';
import { MAX_PAGE_SIZE } from '../shared/limits.ts';
import type { FillView } from '../shared/views.ts';

/** The account's fills, each once and in the order in which they happened. */
export interface FillLog {
  /** Oldest first. A program that runs for long may empty it. */
  readonly list: FillView[];
  /** Store this, and give it as `after` to go on from here in another run. */
  readonly lastId: string;
  /** Resolves once the list holds every fill made before this call. */
  catchUp: () => Promise<void>;
}

export interface FillOptions {
  /** The id of the last fill seen, or `'0'` for the whole history. By default, from now on. */
  after?: string;
  onFill?: (fill: FillView) => void;
}

/**
 * A socket can lose a message and show no sign of it, so its `fill` is only the cue to read on
 * from the last id. The list then has one source, and nothing to put in order or to weed out.
 */
export function createFillLog(
  api: Client,
  { after, onFill }: Required<FillOptions>,
  signal: AbortSignal,
): FillLog {
  const log = { list: [] as FillView[], lastId: after, catchUp: coalesceCalls(readOn) };

  async function readOn(): Promise<void> {
    for (let isMore = true; isMore;) {
      const query = { after: log.lastId, limit: MAX_PAGE_SIZE };
      const { items, nextCursor } = await api.page('GET /api/fills', query, { signal });
      for (const fill of items) {
        signal.throwIfAborted();
        log.list.push(fill);
        log.lastId = fill.id;
        onFill(fill);
      }
      isMore = nextCursor !== undefined;
    }
  }

  return log;
}
