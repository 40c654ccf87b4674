import { noop, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { RecapView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { useData } from '../../../data/cache/useData.ts';
import { recapQuery } from '../../../data/queries/home.ts';

/** Long enough to have been read, and to keep the write out of the first screen's way. */
const SEEN_AFTER_MS = 2_000;

/** Tells the server of each answer that has stood on a visible screen, which is what a visit is. */
export function useRecap(): UseQueryResult<RecapView> {
  const recap = useData(recapQuery);
  const at = recap.data?.asOf;
  useEffect(() => {
    if (!at) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    // One that is lost only shows the same news again.
    const report = (): void => void api.call('POST /api/recap/seen', { at }).catch(noop);
    function watch(): void {
      clearTimeout(timer);
      if (!document.hidden) timer = setTimeout(report, SEEN_AFTER_MS);
    }
    watch();
    document.addEventListener('visibilitychange', watch);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', watch);
    };
  }, [at]);
  return recap;
}
