import type { Settings } from '../../../platform/config/settings.ts';
import { lastRestoreAt, waitEnd, type Timeline } from '../../../platform/time/deadlines.ts';
import type { Time } from '../../../shared/time.ts';
import type { Destination } from '../tables.ts';

/**
 * When a wallet's wait ends, or 0 if it never had one. After a restore every wallet is new again,
 * since its owner may have removed it after the copy was taken.
 */
export function walletWaitEnd(
  { provenAt, payableAt }: Pick<Destination, 'provenAt' | 'payableAt'>,
  timeline: Timeline,
  { newWalletWaitSeconds }: Pick<Settings, 'newWalletWaitSeconds'>,
): Time {
  const restoredAt = lastRestoreAt(timeline) ?? 0;
  const from = provenAt.getTime();
  if (from < restoredAt && newWalletWaitSeconds > 0) {
    return waitEnd({ from: restoredAt, until: restoredAt + newWalletWaitSeconds * 1000 }, timeline);
  }
  return payableAt === undefined ? 0 : waitEnd({ from, until: payableAt }, timeline);
}
