import { route } from '../../http/route.ts';
import { sessionCookieName } from '../../http/sessions.ts';
import { sessionSecretOf } from '../../platform/config/session-secret.ts';
import { openApiEndpoints } from '../../shared/endpoints/openapi.ts';
import type { OpenApiDocument } from '../../shared/openapi.ts';
import type { Deps, Feature } from '../deps.ts';
import { describeApi } from './document.ts';

export function openApi({ settings }: Deps): Feature {
  // Made when first asked for, so that starting does not wait for it.
  let document: OpenApiDocument | undefined;
  return {
    routes: [
      route(openApiEndpoints.openApi, async () => {
        document ??= Object.freeze(
          describeApi(settings.cluster, sessionCookieName(await sessionSecretOf(settings))),
        );
        return document;
      }),
    ],
  };
}
