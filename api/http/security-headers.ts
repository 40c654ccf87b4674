import { createHash } from 'node:crypto';
import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import type { Middleware } from 'koa';
import helmet from 'helmet';

/** Lets the page's own inline scripts run, such as the one that sets the theme, and no others. */
function inlineScriptHashes(html: string): string[] {
  return [...html.matchAll(/<script\b[^>]*>([^]*?)<\/script>/g)]
    .map(([, code = '']) => code.replace(/\r\n?/g, '\n'))
    .filter(Boolean)
    .map((code) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`);
}

function policyFor(html: string): ReturnType<typeof helmet> {
  return helmet({
    contentSecurityPolicy: {
      // Among the defaults is upgrade-insecure-requests, which breaks plain http on a LAN.
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", ...inlineScriptHashes(html)],
        // Emotion writes its styles into the page as it renders.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:'],
        fontSrc: ["'self'", 'data:'],
        // On Android, a page reaches a wallet app on a local port of the app's choosing.
        ...(html && { connectSrc: ["'self'", 'ws://localhost:*', 'http://localhost'] }),
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    referrerPolicy: { policy: 'same-origin' },
    // The host's other subdomains are not Hunch's to decide for.
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
}

/** For a page, whose inline scripts they allow, or else for anything that is no page. */
export function securityHeadersFor(html = ''): Record<string, string> {
  const sample = new ServerResponse(new IncomingMessage(new Socket()));
  policyFor(html)(sample.req, sample, (error) => {
    if (error instanceof Error) throw error;
  });
  return Object.fromEntries(
    Object.entries(sample.getHeaders()).map(([name, value]) => [name, String(value)]),
  );
}

/** The headers are the same for every call, so helmet is asked for them once. */
export function securityHeaders(): Middleware {
  const headers = Object.entries(securityHeadersFor());
  return (ctx, next) => {
    for (const [name, value] of headers) ctx.res.setHeader(name, value);
    return next();
  };
}
