import type { z } from 'zod';
import type { KeyScope } from '../accounts/keys.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** A `public` route never looks at the session; an `optional` one does when there is one. */
export type Access = 'public' | 'optional' | 'user' | 'operator';

/** Routes that name the same rate limit share its allowance. */
export type RateLimitName =
  'credentials' | 'orders' | 'writes' | 'comments' | 'chain' | 'faucet' | 'reports' | 'exports';

export interface Endpoint {
  /** Method and path. A `:name` in the path is the input's field of that name. */
  route: `${Method} /api/${string}`;
  access: Access;
  /** The scope with which an API key may call it. Without one, every key is refused. */
  keyScope?: KeyScope;
  summary: string;
  /** The path's fields together with the query (GET, DELETE) or the JSON body. */
  input: z.ZodType;
  output: z.ZodType;
  /**
   * What makes a write safe to repeat. Without this, it runs once for each `Idempotency-Key`.
   * - `ledger`: the same, and its `id` is a key in the ledger, which knows its end after any crash.
   * - `harmless`: twice, or late, is the same as once. Its key is ignored.
   */
  repeat?: 'ledger' | 'harmless';
  /** Its fields may come in the query instead. The body, which another's standard fixes, is then not read. */
  takesQuery?: true;
  /** The answer is one page of a list; the `Link` header leads to the next. */
  paged?: true;
  /** The answer is a file of this type, sent as it is made. For CSV, `output` is `z.string()`. */
  download?: 'text/csv' | 'application/json' | 'image/png';
  /** The answer is a redirect, for a browser to follow. */
  redirects?: true;
  /** A public read that a browser may not keep, even to ask whether it has changed. */
  noStore?: true;
  /** Without this, callers in a country that the host blocks are served like any other. */
  inBlockedCountry?: 'refused' | 'sell only';
  /** By default `reads`. `none` is for a load balancer's probes, which must not be refused. */
  rateLimit?: RateLimitName | 'none';
  /** For a body that holds a file. Others take 256 KiB. */
  maxBodyBytes?: number;
  /** Lists in the input. The call counts against its rate limit once for each of their items. */
  countsEach?: readonly string[];
}

export function endpoint<const E extends Endpoint>(definition: E): E {
  return definition;
}
