// The browsers' push services, and what one is sent.
import { Schema, type Connection } from 'mongoose';
import { defineModel } from '../../../platform/model.ts';
import type { PushMessage } from '../../../shared/notices.ts';
import type { Deps } from '../../deps.ts';
import type { DeviceRow } from '../models.ts';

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
/** VAPID requires a contact, and a Hunch with no https address has none to give. */
const NO_CONTACT = 'mailto:nobody@example.com';

/** The browser names the address that the server will call, so no other may pass. */
export function isPushService(endpoint: string): boolean {
  if (!URL.canParse(endpoint)) return false;
  const { origin, hostname, href } = new URL(endpoint);
  const isPlain = origin === `https://${hostname}` && href.startsWith(`${origin}/`);
  return isPlain && SERVICE_HOSTS.some((host) => host.test(hostname));
}

interface KeyPair {
  publicKey: string;
  privateKey: string;
}

const keyRows = defineModel(
  'push_keys',
  new Schema<KeyPair & { _id: 'vapid' }>({ _id: String, publicKey: String, privateKey: String }),
);

/** Made at first use. Of processes that cross, all get the pair of the first. */
async function loadKeys(db: Connection): Promise<KeyPair> {
  const { generateVAPIDKeys } = await import('web-push');
  const made = { $setOnInsert: generateVAPIDKeys() };
  const { publicKey, privateKey } = await keyRows(db)
    .findByIdAndUpdate('vapid', made, { upsert: true, returnDocument: 'after' })
    .orFail()
    .lean();
  return { publicKey, privateKey };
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
  private keys: KeyPair | undefined;

  constructor(
    private readonly deps: Pick<Deps, 'db' | 'log' | 'settings'>,
    private readonly fetchPush: PushFetch = fetch,
  ) {}

  async keyPair(): Promise<KeyPair> {
    return (this.keys ??= await loadKeys(this.deps.db));
  }

  async send(device: DeviceRow, message: PushMessage, stopping: AbortSignal): Promise<Delivery> {
    const { endpoint, p256dh, auth } = device;
    if (!isPushService(endpoint)) return 'gone';
    const { publicUrl } = this.deps.settings;
    const subject = publicUrl?.startsWith('https:') ? publicUrl : NO_CONTACT;
    const { generateRequestDetails } = await import('web-push');
    const { headers, body } = generateRequestDetails(
      { endpoint, keys: { p256dh, auth } },
      JSON.stringify(message),
      { vapidDetails: { subject, ...(await this.keyPair()) }, TTL: KEEP_SECONDS, urgency: 'high' },
    );

    const service = new URL(endpoint).hostname;
    try {
      const response = await this.fetchPush(endpoint, {
        method: 'POST',
        headers,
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
