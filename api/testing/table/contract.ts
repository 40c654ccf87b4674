import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { ERROR_STATUS, type ErrorBody } from '../../shared/errors.ts';
import type { OpenApiDocument } from '../../shared/openapi.ts';

/** Holds real answers to the OpenAPI document, as a stranger's program would read it. */
export class Contract {
  readonly breaches = new Set<string>();
  /** The operations that have been seen to succeed. */
  readonly proven = new Set<string>();
  private readonly ajv = new Ajv2020({ strict: false, formats: { ...fullFormats, decimal: true } });
  private readonly templates: [string, RegExp][];

  constructor(private readonly document: OpenApiDocument) {
    this.ajv.addSchema(document, 'api');
    // A fixed path comes before a template that also fits.
    this.templates = Object.keys(document.paths)
      .sort((a, b) => a.split('{').length - b.split('{').length)
      .map((path) => [path, new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}$`)]);
  }

  async check(method: string, response: Response): Promise<void> {
    const { pathname } = new URL(response.url);
    const { paths, components } = this.document;
    const verb = method.toLowerCase();
    const [path] =
      this.templates.find(([one, fits]) => fits.test(pathname) && paths[one]![verb]) ?? [];
    // An empty part of a path makes it no route at all.
    if (path === undefined) return;

    const { status, headers } = response;
    const breach = (what: string) => void this.breaches.add(`${method} ${path} ${status}: ${what}`);
    const { operationId, responses } = paths[path]![verb]!;
    const listed = responses[status];
    if (!listed) {
      breach('the status is not listed');
      return;
    }
    const [pointer, { content }] =
      '$ref' in listed
        ? [listed.$ref, components.responses[listed.$ref.split('/').at(-1)!]!]
        : [
            `#/paths/${encodeURIComponent(path.replaceAll('/', '~1'))}/${verb}/responses/${status}`,
            listed,
          ];
    if (status < 400) this.proven.add(operationId);
    if (!content) return;

    const type = headers.get('Content-Type')?.split(';')[0] ?? '';
    if (!content[type]) {
      breach(`${type} is not listed`);
      return;
    }
    if (type !== 'application/json') return;
    const body = (await response.clone().json()) as ErrorBody;
    const validate = this.ajv.getSchema(`api${pointer}/content/application~1json/schema`)!;
    if (!validate(body)) breach(this.ajv.errorsText(validate.errors));
    if (status >= 400 && ERROR_STATUS[body.code] !== status) breach(`it has the code ${body.code}`);
  }
}
