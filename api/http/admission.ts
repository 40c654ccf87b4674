import type { Context } from 'koa';
import type { KeyScope } from '../shared/accounts/keys.ts';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';
import { keyIn, type createKeyCheck, type KeyGrant } from './keys.ts';
import type { Caller } from './route.ts';
import type { Session } from './sessions.ts';

/** Whom a request speaks for. */
export interface Identity {
  userId: string;
  /** Undefined for a session, which may do all that its account may. */
  key?: KeyGrant;
  /** False once the session has ended or the key is revoked. */
  isLive: () => Promise<boolean>;
}

interface Records {
  checkKey: ReturnType<typeof createKeyCheck>;
  sessionIsLive: (sessionId: string) => Promise<boolean>;
  isOperator: (userId: string) => Promise<boolean>;
}

export interface Admission {
  /** Null for a visitor. A key that is not good is refused, whatever cookie comes with it. */
  identify: (ctx: Context, session: Session) => Promise<Identity | null>;
  /** Throws unless the entry in the table lets this caller in. */
  admit: (endpoint: Endpoint, ctx: Context, session: Session) => Promise<Caller | null>;
}

const unauthorized = (): HunchError => new HunchError('unauthorized', 'Unauthorized');

function checkScope({ keyScope, access }: Endpoint, held: KeyScope): void {
  if (keyScope === undefined || access === 'operator') {
    throw new HunchError('forbidden', 'An API key cannot do this. Sign in instead.');
  }
  if (keyScope !== 'read' && keyScope !== held) {
    const can = held === 'read' ? 'read' : `read and ${held}`;
    throw new HunchError(
      'forbidden',
      `This API key can only ${can}. Use one with the ${keyScope} scope.`,
    );
  }
}

export function createAdmission({ checkKey, sessionIsLive, isOperator }: Records): Admission {
  async function identify(ctx: Context, session: Session): Promise<Identity | null> {
    const key = keyIn(ctx.get('Authorization'));
    if (key === undefined) {
      const signedIn = await session.read();
      if (!signedIn) return null;
      const { userId, sessionId } = signedIn;
      return { userId, isLive: () => sessionIsLive(sessionId) };
    }
    const grant = await checkKey(key);
    if (!grant) throw unauthorized();
    const isLive = async (): Promise<boolean> => (await checkKey(key)) !== undefined;
    return { userId: grant.userId, key: grant, isLive };
  }

  return {
    identify,
    async admit(endpoint, ctx, session) {
      const { access } = endpoint;
      if (access === 'public') return null;
      const identity = await identify(ctx, session);
      if (!identity) {
        if (access === 'optional') return null;
        throw unauthorized();
      }
      if (identity.key) checkScope(endpoint, identity.key.scope);
      if (access === 'operator' && !(await isOperator(identity.userId))) {
        throw new HunchError('forbidden', 'Only an operator may do this');
      }
      return { id: identity.userId, key: identity.key };
    },
  };
}
