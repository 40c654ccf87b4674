// Whatever a request asks of the Solana node comes out of its caller's share of the budget.
import type { Context } from 'koa';
import { networkOf } from '../http/client-address.ts';
import type { Session } from '../http/sessions.ts';
import { chainFor } from '../solana/index.ts';
import type { Deps } from './deps.ts';

export function onBehalfOfAccount(deps: Deps, id: string): Deps {
  return { ...deps, chain: chainFor(deps.chain, { id, isSignedIn: true }) };
}

/** For a public route, whose caller may be signed in all the same. */
export async function onBehalfOfCaller(
  deps: Deps,
  { session, ctx }: { session: Session; ctx: Context },
): Promise<Deps> {
  const signedIn = await session.read();
  if (signedIn) return onBehalfOfAccount(deps, signedIn.userId);
  return { ...deps, chain: chainFor(deps.chain, { id: networkOf(ctx.ip), isSignedIn: false }) };
}
