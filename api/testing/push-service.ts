// Stands in for the browsers' push services on loopback, by RFC 8030, 8291 and 8292: it checks each
// sender's VAPID signature, and decrypts each message with the keys of its subscription.
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  randomUUID,
  verify,
} from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect } from 'vitest';
import type { PushFetch } from '../features/notifications/index.ts';
import type { PushMessage } from '../shared/accounts/notices.ts';

const ORIGIN = 'https://fcm.googleapis.com';
const TAG_BYTES = 16;

const hkdf = (key: Buffer, salt: Buffer, info: Buffer | string, length: number) =>
  Buffer.from(hkdfSync('sha256', key, salt, info, length));

/** The sender's public key, if it signed the token for this service. */
function senderOf(authorization = ''): string | undefined {
  const [, signed = '', claims = '', signature = '', key = ''] =
    /^vapid t=([\w-]+\.([\w-]+))\.([\w-]+), k=([\w-]+)$/.exec(authorization) ?? [];
  if (!key) return undefined;
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [1, 33].map((start) => point.subarray(start, start + 32).toString('base64url'));
  const publicKey = createPublicKey({ key: { kty: 'EC', crv: 'P-256', x, y }, format: 'jwk' });
  const isSigned = verify(
    'sha256',
    Buffer.from(signed),
    { key: publicKey, dsaEncoding: 'ieee-p1363' },
    Buffer.from(signature, 'base64url'),
  );
  const { aud } = JSON.parse(Buffer.from(claims, 'base64url').toString()) as { aud: string };
  return isSigned && aud === ORIGIN ? key : undefined;
}

export class PushDevice {
  readonly received: PushMessage[] = [];
  /** Statuses with which to answer the next pushes, in place of taking them. */
  readonly failures: number[] = [];
  attempts = 0;
  /** The `Authorization` of each push. */
  readonly tokens: string[] = [];
  readonly path = `/fcm/send/${randomUUID()}`;
  private readonly curve = createECDH('prime256v1');
  private readonly secret = randomBytes(16);
  readonly subscription = {
    endpoint: ORIGIN + this.path,
    p256dh: this.curve.generateKeys().toString('base64url'),
    auth: this.secret.toString('base64url'),
  };

  /** Only the holder of `senderKey` may push to it. */
  constructor(readonly senderKey: string) {}

  get titles(): string[] {
    return this.received.map(({ title }) => title);
  }

  /** Waits until it has so many messages, and gives the last of them. */
  async heard(count = 1): Promise<PushMessage> {
    await expect.poll(() => this.received.length).toBeGreaterThanOrEqual(count);
    return this.received[count - 1]!;
  }

  take(body: Buffer): void {
    const [salt, theirs, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), this.curve.getPublicKey(), theirs]);
    const shared = hkdf(this.curve.computeSecret(theirs), this.secret, info, 32);
    const decipher = createDecipheriv(
      'aes-128-gcm',
      hkdf(shared, salt, 'Content-Encoding: aes128gcm\0', 16),
      hkdf(shared, salt, 'Content-Encoding: nonce\0', 12),
    ).setAuthTag(sealed.subarray(-TAG_BYTES));
    const padded = Buffer.concat([
      decipher.update(sealed.subarray(0, -TAG_BYTES)),
      decipher.final(),
    ]);
    this.received.push(
      JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString()) as PushMessage,
    );
  }
}

/** Give its `fetchPush` to a Hunch. Whatever that Hunch pushes then comes here, and nowhere else. */
export function usePushService() {
  const devices = new Map<string, PushDevice>();
  /** Calls to any path that is no device's, such as a redirect's. */
  const strays: string[] = [];

  function answer(path: string, authorization: string | undefined, body: Buffer): number {
    const device = devices.get(path);
    if (!device) {
      strays.push(path);
      return 404;
    }
    device.attempts += 1;
    device.tokens.push(authorization ?? '');
    if (senderOf(authorization) !== device.senderKey) return 403;
    if (body.length > 4_096) return 413;
    const failure = device.failures.shift();
    if (failure === undefined) device.take(body);
    return failure ?? 201;
  }

  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const status = answer(request.url ?? '', request.headers.authorization, body);
      response.writeHead(request.headers.ttl ? status : 400, { Location: '/elsewhere' }).end();
    });
  });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => server.close().closeAllConnections());

  const fetchPush: PushFetch = (url, init) => {
    const { port } = server.address() as AddressInfo;
    return fetch(`http://127.0.0.1:${port}${new URL(url).pathname}`, init);
  };

  function newDevice(senderKey: string): PushDevice {
    const device = new PushDevice(senderKey);
    devices.set(device.path, device);
    return device;
  }
  return { fetchPush, newDevice, strays };
}
