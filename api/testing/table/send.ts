import type { Endpoint } from '../../shared/endpoints/endpoint.ts';
import { ERROR_STATUS, type ErrorBody } from '../../shared/errors.ts';
import type { Agent } from '../agent.ts';
import { hasBody, type Fields } from './inputs.ts';

export interface Outcome extends Partial<ErrorBody> {
  status: number;
  text: string;
}

interface Extras {
  /** Sent in place of the input's own. */
  body?: string;
  headers?: Record<string, string>;
}

const spell = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

function request(agent: Agent, endpoint: Endpoint, input: Fields, extras: Extras) {
  const [method, template = ''] = endpoint.route.split(' ');
  const path = template.replace(/:(\w+)/g, (_, name: string) =>
    // Through UTF-8 and back, because half of a surrogate pair cannot be put in a URL.
    encodeURIComponent(Buffer.from(spell(input[name] ?? null)).toString()),
  );
  const rest = Object.entries(input).filter(
    ([name, value]) => value !== undefined && !template.includes(`:${name}`),
  );
  if (hasBody(endpoint)) {
    const body = extras.body ?? JSON.stringify(Object.fromEntries(rest));
    const headers = { 'Content-Type': 'application/json', ...extras.headers };
    return agent.fetch(path, { method, body, headers });
  }
  const query = new URLSearchParams(
    rest.flatMap(([name, value]) =>
      [value].flat().map((one): [string, string] => [name, spell(one)]),
    ),
  );
  return agent.fetch(`${path}?${query.toString()}`, { method, headers: extras.headers });
}

/** Sends what the typed client would not. A batch's outcome is that of its first item. */
export async function send(
  agent: Agent,
  endpoint: Endpoint,
  input: unknown,
  extras: Extras = {},
): Promise<Outcome> {
  const response = await request(agent, endpoint, input as Fields, extras);
  const [status, text] = [response.status, await response.text()];
  if (status >= 400) return { status, text, ...(JSON.parse(text) as ErrorBody) };
  const error = endpoint.countsEach && (JSON.parse(text) as { error?: ErrorBody }[])[0]?.error;
  return error ? { status: ERROR_STATUS[error.code], text, ...error } : { status, text };
}
