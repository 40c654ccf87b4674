import { createHmac, randomBytes } from 'node:crypto';
import type Koa from 'koa';
import { createSession, type CreateSessionOptions } from 'koa-session';
import { LRUCache } from 'lru-cache';
import { Schema, type Connection } from 'mongoose';
import { defineLookup } from '../platform/db/lookup.ts';
import { defineModel } from '../platform/db/model.ts';
import { HunchError } from '../shared/errors.ts';

export const SESSION_LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;

const MAX_USER_AGENT_LENGTH = 300;
const MAX_REMEMBERED_IDS = 2_000;

export type ProvedBy = 'password' | 'wallet' | 'passkey';

export interface SignedIn {
  /** Names the session on the server. The cookie cannot be worked out from it. */
  sessionId: string;
  userId: string;
  /** When this session last gave the password or a passkey; null if it only gave a wallet's word. */
  passwordGivenAt: number | null;
}

/** The session of one request. The database is read only when one of these is called. */
export interface Session {
  read: () => Promise<SignedIn | null>;
  /** The id of the session that the cookie names, whether or not it is live. */
  presentedId: () => string | null;
  /** Ends the session that the request came with, and begins one under a new id. */
  start: (userId: string, provedBy: ProvedBy) => Promise<void>;
  end: () => Promise<void>;
  notePasswordGiven: () => Promise<void>;
}

export async function currentSessionId(session: Session): Promise<string> {
  const signedIn = await session.read();
  if (!signedIn) throw new HunchError('unauthorized', 'Unauthorized');
  return signedIn.sessionId;
}

export interface Sessions {
  of: (ctx: Koa.Context) => Session;
  isLive: (sessionId: string) => Promise<boolean>;
}

interface SessionOptions {
  db: Connection;
  sessionSecret: string;
  now: () => number;
  /** Browsers reach Hunch by https, even if a proxy hands the request on as http. */
  behindHttps: boolean;
}

type SessionData = Omit<SignedIn, 'sessionId'>;

/** How a session began, so that its owner can recognise it. Older sessions have none of it. */
interface Beginning {
  provedBy?: ProvedBy;
  userAgent?: string;
  address?: string;
}

export interface SessionRow extends SessionData, Beginning {
  _id: string;
  expiresAt: Date;
}

type KoaSession = Partial<SessionData> & {
  externalKey: string;
  regenerate: () => Promise<void>;
  manuallyCommit: () => Promise<void>;
};

/** Deleting a row ends its session, in every process. */
export const sessionRows = defineModel(
  'sessions',
  new Schema<SessionRow>({
    _id: String,
    userId: String,
    passwordGivenAt: Number,
    provedBy: String,
    userAgent: String,
    address: String,
    expiresAt: Date,
  })
    .index({ userId: 1, expiresAt: -1, _id: -1 })
    .index({ expiresAt: 1 }, { expireAfterSeconds: 0 }),
);

/** Browsers do not keep cookies apart by port, so each instance on a host needs its own name. */
export function sessionCookieName(sessionSecret: string): string {
  return `hunch.${createHmac('sha256', sessionSecret).update('cookie name').digest('hex').slice(0, 8)}`;
}

const lookUpSession = defineLookup(sessionRows, ['userId', 'passwordGivenAt', 'expiresAt']);

export function createSessions(app: Koa, options: SessionOptions): Sessions {
  const { db, sessionSecret, now, behindHttps } = options;
  const rows = sessionRows(db);
  const digest = (text: string): string =>
    createHmac('sha256', sessionSecret).update(text).digest('hex');
  // A new HMAC for each request would take half as long as deciding its order.
  const ids = new LRUCache<string, string>({
    max: MAX_REMEMBERED_IDS,
    memoMethod: (cookie) => digest(`session:${cookie}`),
  });
  const idOf = (cookie: string): string => ids.memo(cookie);
  const cookieName = sessionCookieName(sessionSecret);

  async function findLive(sessionId: string): Promise<SessionData | undefined> {
    const row = await lookUpSession(db)(sessionId);
    if (!row || row.expiresAt.getTime() <= now()) return undefined;
    return { userId: row.userId, passwordGivenAt: row.passwordGivenAt };
  }

  const store: CreateSessionOptions['store'] = {
    get: (cookie) => findLive(idOf(cookie)),
    async set(cookie, data: SessionData & Beginning) {
      const { userId, passwordGivenAt, provedBy, userAgent, address } = data;
      const expiresAt = new Date(now() + SESSION_LIFETIME_MS);
      await rows.create({
        _id: idOf(cookie),
        userId,
        passwordGivenAt,
        provedBy,
        userAgent,
        address,
        expiresAt,
      });
    },
    async destroy(cookie) {
      await rows.deleteOne({ _id: idOf(cookie) });
    },
  };

  const middleware = createSession(app, {
    key: cookieName,
    genid: () => randomBytes(32).toString('base64url'),
    maxAge: SESSION_LIFETIME_MS,
    sameSite: 'lax',
    // The stored id is already keyed by the secret, so a signature would add only a second cookie.
    signed: false,
    // A session is saved once, as it starts. No slow request can save an ended one again.
    autoCommit: false,
    store,
  } satisfies CreateSessionOptions);

  function of(ctx: Koa.Context): Session {
    let loading: Promise<void> | undefined;
    let reading: Promise<SignedIn | null> | undefined;

    async function load(): Promise<KoaSession> {
      if (behindHttps) ctx.cookies.secure = true;
      await (loading ??= middleware(ctx, () => undefined));
      return ctx.session as KoaSession;
    }

    function presentedId(): string | null {
      const cookie = ctx.cookies.get(cookieName);
      return cookie ? idOf(cookie) : null;
    }

    /** Most requests only ask who is calling, which needs none of koa-session's bookkeeping. */
    async function readCookie(): Promise<SignedIn | null> {
      const sessionId = presentedId();
      if (!sessionId) return null;
      const session = await findLive(sessionId);
      return session ? { sessionId, ...session } : null;
    }

    return {
      presentedId,
      async read() {
        if (!loading) return (reading ??= readCookie());
        const { externalKey, userId, passwordGivenAt = null } = await load();
        return userId ? { sessionId: idOf(externalKey), userId, passwordGivenAt } : null;
      },
      async start(userId, provedBy) {
        const passwordGivenAt = provedBy === 'wallet' ? null : now();
        const userAgent = ctx.get('User-Agent').slice(0, MAX_USER_AGENT_LENGTH);
        const beginning = { provedBy, userAgent, address: ctx.ip };
        await Object.assign(await load(), { userId, passwordGivenAt }, beginning).regenerate();
      },
      async end() {
        const session = await load();
        ctx.session = null;
        await session.manuallyCommit();
      },
      async notePasswordGiven() {
        const { externalKey } = await load();
        await rows.updateOne({ _id: idOf(externalKey) }, { passwordGivenAt: now() });
      },
    };
  }

  return { of, isLive: async (sessionId) => (await findLive(sessionId)) !== undefined };
}
