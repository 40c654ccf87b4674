import { useSite } from '../../../data/queries/site.ts';

/** Only once the host is known to charge nothing, in any market that trades. */
export function useIsFeeFree(): boolean {
  return useSite().data?.highestFeeRate === '0';
}
