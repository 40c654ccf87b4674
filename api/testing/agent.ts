import { ApiError, createClient, type Client } from '../shared/client/http.ts';

/** A caller of the API with a cookie jar of its own. */
export class Agent {
  readonly cookies = new Map<string, string>();
  /** Sent with every request, and when a socket opens. */
  readonly headers: Record<string, string> = {};
  readonly call: Client['call'];
  readonly page: Client['page'];

  constructor(readonly server: { url: string }) {
    ({ call: this.call, page: this.page } = createClient((path, init) => this.fetch(path, init)));
  }

  get cookie(): string {
    return [...this.cookies].map(([name, value]) => `${name}=${value}`).join('; ');
  }

  /** For what the typed client will not send, and for a look at status and headers. */
  async fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    for (const [name, value] of Object.entries(this.headers)) headers.set(name, value);
    if (this.cookies.size > 0 && !headers.has('Cookie')) headers.set('Cookie', this.cookie);
    const response = await fetch(this.server.url + path, { redirect: 'manual', ...init, headers });
    for (const line of response.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value === '') this.cookies.delete(name);
      else this.cookies.set(name, value);
    }
    return response;
  }

  post(path: string, body: unknown, headers: Record<string, string> = {}): Promise<Response> {
    return this.fetch(path, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'Content-Type': 'application/json', ...headers },
    });
  }
}

/** The error that a call must end in. */
export async function refusal(call: Promise<unknown>): Promise<ApiError> {
  const answer = await call.catch((error: unknown) => error);
  if (answer instanceof ApiError) return answer;
  throw new Error(`Expected a refusal, but got ${JSON.stringify(answer)}`, { cause: answer });
}
