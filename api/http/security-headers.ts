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

function policyFor(indexHtml: string): ReturnType<typeof helmet> {
  return helmet({
    contentSecurityPolicy: {
      // Among the defaults is upgrade-insecure-requests, which breaks plain http on a LAN.
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", ...inlineScriptHashes(indexHtml)],
        // Emotion writes its styles into the page as it renders.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:'],
        fontSrc: ["'self'", 'data:'],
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

/** The headers are the same for every request, so helmet is asked for them once. */
export function securityHeaders(indexHtml: string): Middleware {
  const sample = new ServerResponse(new IncomingMessage(new Socket()));
  policyFor(indexHtml)(sample.req, sample, (error) => {
    if (error instanceof Error) throw error;
  });
  const headers = Object.entries(sample.getHeaders()).map(
    ([name, value]) => [name, String(value)] as const,
  );
  return (ctx, next) => {
    for (const [name, value] of headers) ctx.res.setHeader(name, value);
    return next();
  };
}
