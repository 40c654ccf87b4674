// The browsers' push services, and what one is sent.
import type { PushMessage } from '../../../shared/accounts/notices.ts';
import type { Deps } from '../../deps.ts';
import type { DeviceRow } from '../tables.ts';
import { Vapid } from './vapid.ts';

/** Chrome and its kin (with their pre-release builds), Firefox, Edge and Safari. */
const SERVICE_HOSTS = [
  /^fcm\.googleapis\.com$/,
  /^jmt17\.google\.com$/,
  /^updates\.push\.services\.mozilla\.com$/,
  /^[a-z\d-]+\.notify\.windows\.com$/,
  /^[a-z\d-]+\.push\.apple\.com$/,
];

const TIMEOUT_MS = 10_000;
/** How long a service keeps a message for a device that is off. */
const KEEP_SECONDS = 86_400;

/** The browser names the address that the server will call, so no other may pass. */
export function isPushService(endpoint: string): boolean {
  if (!URL.canParse(endpoint)) return false;
  const { origin, hostname, href } = new URL(endpoint);
  const isPlain = origin === `https://${hostname}` && href.startsWith(`${origin}/`);
  return isPlain && SERVICE_HOSTS.some((host) => host.test(hostname));
}

export type PushFetch = (url: string, init: RequestInit) => Promise<Response>;

/** `gone` is a subscription that will never work again; `later` is worth another try. */
export type Delivery = 'accepted' | 'gone' | 'refused' | 'later';

function deliveryOf(status: number): Delivery {
  if (status >= 200 && status < 300) return 'accepted';
  if (status === 404 || status === 410) return 'gone';
  return status === 429 || status >= 500 ? 'later' : 'refused';
}

export class PushServices {
  readonly vapid: Vapid;

  constructor(
    private readonly deps: Deps,
    private readonly fetchPush: PushFetch = fetch,
  ) {
    this.vapid = new Vapid(deps);
  }

  async send(device: DeviceRow, message: PushMessage, stopping: AbortSignal): Promise<Delivery> {
    const { endpoint, p256dh, auth } = device;
    if (!isPushService(endpoint)) return 'gone';
    const { generateRequestDetails } = await import('web-push');
    const { headers, body } = generateRequestDetails(
      { endpoint, keys: { p256dh, auth } },
      JSON.stringify(message),
      { TTL: KEEP_SECONDS, urgency: 'high' },
    );

    const { origin, hostname: service } = new URL(endpoint);
    const Authorization = await this.vapid.authorizationFor(origin);
    try {
      const response = await this.fetchPush(endpoint, {
        method: 'POST',
        headers: { ...headers, Authorization },
        body: new Uint8Array(body),
        redirect: 'manual',
        signal: AbortSignal.any([stopping, AbortSignal.timeout(TIMEOUT_MS)]),
      });
      await response.body?.cancel();
      const delivery = deliveryOf(response.status);
      if (delivery === 'refused') {
        this.deps.log.warn({ service, status: response.status }, 'A push service refused a push');
      }
      return delivery;
    } catch (error) {
      this.deps.log.debug({ err: error, service }, 'A push service could not be reached');
      return 'later';
    }
  }
}
