import { useUnrefreshedTime } from '../../data/offline/age.ts';
import { useDebounced } from '../../data/util/useDebounced.ts';
import { useDeviceNow } from '../../ui/hooks/useNow.ts';
import { formatTimeAgo } from '../../ui/text/format.ts';

/** Stored figures that are replaced this soon need no mention. */
const GRACE_MS = 1_500;

/** Words for figures on screen that the server is slow to refresh, or has failed to. */
export function useStaleNotice(): string | null {
  const time = useUnrefreshedTime();
  const hasLasted = useDebounced(time !== null, GRACE_MS);
  const now = useDeviceNow();
  return time !== null && hasLasted ? `Figures last updated ${formatTimeAgo(time, now)}` : null;
}
