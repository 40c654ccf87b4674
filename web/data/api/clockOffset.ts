import { clockOffset, onClockChange, setClockOffset } from '#shared/client/server-clock';
import { stored } from '../util/storage.ts';

const KEY = 'hunch:clock-offset';

/** Keeps the correction between visits, for a launch that is offline or not yet answered. */
export function rememberClockOffset(): void {
  setClockOffset(Number(stored.get(KEY)) || 0);
  onClockChange(() => stored.set(KEY, String(clockOffset())));
}
