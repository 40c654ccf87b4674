import { route, type Route } from '../../../http/route.ts';
import { sessionCookieName } from '../../../http/sessions.ts';
import { sessionSecretOf } from '../../../platform/config/session-secret.ts';
import { openApiEndpoints } from '../../../shared/endpoints/openapi.ts';
import type { OpenApiDocument } from '../../../shared/openapi.ts';
import type { Deps } from '../../deps.ts';
import { describeApi } from './document.ts';

export function openApiRoutes({ settings }: Deps): Route[] {
  // Made when first asked for, so that starting does not wait for it.
  let document: OpenApiDocument | undefined;
  return [
    route(openApiEndpoints.openApi, async () => {
      document ??= Object.freeze(
        describeApi(settings.cluster, sessionCookieName(await sessionSecretOf(settings))),
      );
      return document;
    }),
  ];
}
