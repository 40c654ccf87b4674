import { ServerResponse, type IncomingMessage, type RequestListener } from 'node:http';
import Koa from 'koa';
import type { Connection } from 'mongoose';
import { serveApi, type ApiOptions } from './api.ts';
import { readBuild, type BuiltFile } from './built-files.ts';
import { answerErrors } from './errors.ts';
import { checkPath } from './input.ts';
import { comesFromOwnSite } from './origin.ts';
import { securityHeaders } from './security-headers.ts';
import { createSessions } from './sessions.ts';
import { serveWeb, type WebOptions } from './web.ts';

export interface AppOptions extends ApiOptions, Omit<WebOptions, 'settings'> {
  db: Connection;
  sessionSecret: string;
  now: () => number;
  /** The folder of the built app, which is read once. Without it, only the API is served. */
  webRoot: string | undefined;
}

/** Besides the request handler, what a WebSocket server needs to hold callers to the same rules. */
export interface App {
  handle: RequestListener;
  identify: (request: IncomingMessage) => Promise<{ userId: string; sessionId: string } | null>;
  sessionIsLive: (sessionId: string) => Promise<boolean>;
  isSameSite: (request: IncomingMessage) => boolean;
}

export function createApp(options: AppOptions): App {
  const { settings, log, db, sessionSecret, now, webRoot } = options;
  const { publicUrl, trustedProxies } = settings;

  // Each proxy appends to X-Forwarded-For. What stands before their entries is the client's claim.
  const koa = new Koa({ proxy: trustedProxies > 0, maxIpsCount: trustedProxies });
  const behindHttps = publicUrl?.startsWith('https:') ?? false;
  const sessions = createSessions(koa, { db, sessionSecret, now, behindHttps });
  const files = webRoot === undefined ? new Map<string, BuiltFile>() : readBuild(webRoot);

  koa.on('error', (error: unknown) => log.debug({ err: error }, 'An answer was not delivered'));
  koa.use(answerErrors(log));
  koa.use(securityHeaders(files.get('/index.html')?.bytes.toString() ?? ''));
  koa.use((ctx, next) => {
    checkPath(ctx);
    return next();
  });
  koa.use(serveApi(options, sessions));
  koa.use(serveWeb(options, files));

  const respond = koa.callback();
  const contextOf = (request: IncomingMessage): Koa.Context =>
    koa.createContext(request, new ServerResponse(request));

  return {
    handle: (request, response) => void respond(request, response),
    async identify(request) {
      const signedIn = await sessions.of(contextOf(request)).read();
      return signedIn && { userId: signedIn.userId, sessionId: signedIn.sessionId };
    },
    sessionIsLive: sessions.isLive,
    isSameSite: (request) => comesFromOwnSite(contextOf(request), publicUrl),
  };
}
