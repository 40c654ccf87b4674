import manifest from '../../../../package.json' with { type: 'json' };
import type { Cluster } from '../../../shared/custody/clusters.ts';
import type { Endpoint } from '../../../shared/endpoints/endpoint.ts';
import { endpoints } from '../../../shared/endpoints/index.ts';
import type { OpenApiDocument } from '../../../shared/openapi.ts';
import { operationOf, SECTION_NAMES } from './operations.ts';
import { ERROR_SCHEMA, errorResponses, HEADERS } from './responses.ts';
import { namedSchemas } from './schemas.ts';

const CONVENTIONS = `
- **Keys.** Send \`Authorization: Bearer KEY\`. A \`read\` key reads the account's trading. A \`trade\` key also places and cancels orders, so it can lose the whole balance. No key can withdraw.
- **Amounts.** Dollars, shares and prices are exact to a millionth. Send strings or numbers; answers have decimal strings. A price of 62¢ is \`"0.62"\`.
- **Retries.** A write that moves money carries an \`id\` that you choose. Sending it again repeats the first answer and does nothing more, so retry after any timeout or 503. Any other write does the same with an \`Idempotency-Key\` header.
- **Lists** are plain arrays, newest first unless stated. While there is more, the \`Link\` header holds the next page's path.
- **Limits.** \`RateLimit-Remaining\` and \`RateLimit-Reset\` say what is left and for how long. After a 429, wait for \`Retry-After\` seconds.
- **Live updates** come from the WebSocket at \`/ws\`. Send \`{"type": "subscribe", "markets": [ids]}\` for books and trades. Opened with a key, it also tells of the account's orders, fills and balance.
`.trim();

/** Describes the routes that are served on this cluster. */
export function describeApi(cluster: Cluster, cookieName: string): OpenApiDocument {
  const paths: OpenApiDocument['paths'] = {};
  for (const [name, endpoint] of Object.entries<Endpoint>(endpoints)) {
    const [method = '', path = ''] = endpoint.route.split(' ');
    if (cluster !== 'localnet' && path.startsWith('/api/practice/')) continue;
    const methods = (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {});
    methods[method.toLowerCase()] = operationOf(name, endpoint, cluster);
  }

  return {
    openapi: '3.1.0',
    info: { title: 'Hunch API', version: manifest.version, description: CONVENTIONS },
    servers: [{ url: '/' }],
    tags: SECTION_NAMES.map((name) => ({ name })),
    paths,
    components: {
      schemas: { ...namedSchemas(), Error: ERROR_SCHEMA },
      responses: errorResponses(),
      headers: HEADERS,
      securitySchemes: {
        apiKey: {
          type: 'http',
          scheme: 'bearer',
          description:
            'A key from `POST /api/keys` or the settings. The `trade` scope includes `read`.',
        },
        session: {
          type: 'apiKey',
          in: 'cookie',
          name: cookieName,
          description: 'Set by sign-up and login. Its name differs between instances of Hunch.',
        },
      },
    },
  };
}
