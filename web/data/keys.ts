import { siteQuery } from './site.ts';

/** Only for `chain/payments.ts`. A query's key comes from its declaration. */
export const keys = { site: siteQuery.key() };
