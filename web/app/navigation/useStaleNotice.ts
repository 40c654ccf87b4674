import { useState } from 'react';
import { useUnrefreshedTime } from '../../data/offline/age.ts';
import { useDebounced } from '../../data/util/useDebounced.ts';
import { useDeviceNow } from '../../ui/hooks/useNow.ts';
import { formatTimeAgo } from '../../ui/text/format.ts';
import { savedScreenHost } from '../launch/host.ts';

/** Stored figures that are replaced this soon need no mention. */
const GRACE_MS = 1_500;

/** Words for figures on screen that the server is slow to refresh, or has failed to. */
export function useStaleNotice(): string | null {
  const time = useUnrefreshedTime();
  const hasLasted = useDebounced(time !== null, GRACE_MS);
  const now = useDeviceNow();
  // A saved screen has already given their age, which then stays until they are replaced.
  const [isLaunch, setLaunch] = useState(() => savedScreenHost() !== null);
  if (isLaunch && time === null && !savedScreenHost()) setLaunch(false);
  if (time === null || !(hasLasted || isLaunch)) return null;
  return `Figures last updated ${formatTimeAgo(time, now)}`;
}
