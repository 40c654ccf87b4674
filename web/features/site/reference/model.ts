// Turns the OpenAPI document into what the page shows.
import type { JsonSchema, Message, OpenApiDocument, Operation, Reference } from '#shared/openapi';

export interface Call extends Operation {
  method: string;
  path: string;
}

export interface Field {
  name: string;
  required: boolean;
  schema: JsonSchema;
}

const nameIn = ({ $ref }: Reference): string => $ref.slice($ref.lastIndexOf('/') + 1);

/** The calls that hold every word of the search. */
export function callsOf({ paths }: OpenApiDocument, search: string): Call[] {
  const words = search.toLowerCase().split(/\s+/);
  return Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        ...operation,
        path,
        method: method.toUpperCase(),
      })),
    )
    .filter(({ method, path, summary }) => {
      const text = `${method} ${path} ${summary}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
}

export function schemaIn(message: Pick<Message, 'content'> | undefined): JsonSchema | undefined {
  return message?.content?.['application/json']?.schema;
}

const asSchema = (given: unknown): JsonSchema | undefined =>
  typeof given === 'object' && given !== null ? (given as JsonSchema) : undefined;

const choicesOf = (schema: JsonSchema): JsonSchema[] | undefined => schema.anyOf ?? schema.oneOf;

/** Such as "list of Market", or "text or null". */
export function typeOf(schema: JsonSchema): string {
  const [choices, words] = [choicesOf(schema), 'const' in schema ? [schema.const] : schema.enum];
  const inner = asSchema(schema.type === 'array' ? schema.items : schema.additionalProperties);
  if (schema.$ref) return nameIn({ $ref: schema.$ref });
  if (choices) return [...new Set(choices.map(typeOf))].join(' or ');
  if (words) return words.map((word) => JSON.stringify(word)).join(' | ');
  if (schema.type === 'array') return `list of ${typeOf(inner ?? {})}`;
  if (inner && !schema.properties) return `map of ${typeOf(inner)}`;
  if (schema.format === 'date-time') return 'time';
  if (schema.format === 'decimal') return 'decimal';
  return [schema.type ?? 'anything'].flat().join(' or ');
}

export function boundsOf(schema: JsonSchema): string[] {
  const { maxLength, maxItems, minimum, maximum = Infinity } = schema;
  const count = (value: number): string => value.toLocaleString('en-US');
  return [
    maxLength !== undefined && `up to ${count(maxLength)} characters`,
    maxItems !== undefined && `up to ${count(maxItems)} items`,
    minimum !== undefined &&
      maximum < Number.MAX_SAFE_INTEGER &&
      `${count(minimum)} to ${count(maximum)}`,
    schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
  ].filter((bound) => bound !== false);
}

/** The fields of each kind of object that the schema stands for, or holds in a list or a map. */
export function shapesOf(schema: JsonSchema, named: Record<string, JsonSchema>): Field[][] {
  if (schema.$ref) return shapesOf(named[nameIn({ $ref: schema.$ref })] ?? {}, named);
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([name, field]) => ({
      name,
      required: schema.required?.includes(name) ?? false,
      schema: asSchema(field) ?? {},
    }));
    return [fields];
  }
  const inner = choicesOf(schema) ?? [asSchema(schema.items ?? schema.additionalProperties)];
  return inner.flatMap((one) => (one ? shapesOf(one, named) : []));
}

/** An example if the document has one, and else a placeholder such as MARKET_ID. */
function sampleOf(name: string, schema: JsonSchema): unknown {
  const example = schema.examples?.[0] ?? schema.const ?? schema.enum?.[0];
  const [choice] = choicesOf(schema) ?? [];
  if (example !== undefined) return example;
  if (choice) return sampleOf(name, choice);
  if (schema.type === 'array') return [sampleOf(name, asSchema(schema.items) ?? {})];
  if (schema.type === 'boolean') return true;
  if (schema.type === 'integer' || schema.type === 'number')
    return Math.max(schema.minimum ?? 1, 1);
  if (!schema.properties) return name.replace(/[A-Z]/g, '_$&').toUpperCase();
  const shown = (shapesOf(schema, {})[0] ?? []).filter(isInSample);
  return Object.fromEntries(shown.map((field) => [field.name, sampleOf(field.name, field.schema)]));
}

const isInSample = ({ required, schema }: Field): boolean =>
  required || schema.examples !== undefined;

export function curlFor(call: Call, origin: string): string {
  const query = call.parameters
    .filter((parameter) => parameter.in === 'query' && isInSample(parameter))
    .map(({ name, schema }) => `${name}=${String(sampleOf(name, schema))}`)
    .join('&');
  const path = call.path.replace(/\{(\w+)\}/g, (_, name: string) => String(sampleOf(name, {})));
  const ways = call.security.map((way) => Object.keys(way)[0]);
  const needed = ways.includes(undefined) ? undefined : ways[0];
  const body = schemaIn(call.requestBody);
  return [
    `curl ${call.method === 'GET' ? '' : `-X ${call.method} `}'${origin}${path}${query && `?${query}`}'`,
    needed === 'apiKey' && '-H "Authorization: Bearer $HUNCH_KEY"',
    needed === 'session' && '-b cookies',
    body && "-H 'Content-Type: application/json'",
    body && `-d '${JSON.stringify(sampleOf('', body))}'`,
  ]
    .filter(Boolean)
    .join(' \\\n  ');
}
