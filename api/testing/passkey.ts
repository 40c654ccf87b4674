// An authenticator and the browser around it, with a real key. Browser tests use Chromium's own.
import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import type { Credentials } from '../shared/endpoints/accounts.ts';
import type { Agent } from './agent.ts';
import { PASSWORD } from './trader.ts';

const FLAGS = { present: 0x01, verified: 0x04, hasKey: 0x40 };

type Cbor = Parameters<typeof isoCBOR.encode>[0];

const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest();
const cbor = (...entries: [string | number, Cbor][]) =>
  Buffer.from(isoCBOR.encode(new Map(entries)));

export class Passkey {
  readonly id = randomBytes(16).toString('base64url');
  private readonly keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  /** Whether the device checks its owner, by PIN or biometric. */
  verifies = true;
  counter = 0;

  /** `origin` is the page that asks. */
  constructor(public origin: string) {}

  async addTo(owner: Agent, credentials: Credentials = { password: PASSWORD }): Promise<this> {
    const options = await owner.call('POST /api/user/passkeys/setup', credentials);
    await owner.call('POST /api/user/passkeys', { credential: this.create(options) });
    return this;
  }

  /** The field that takes the place of the password and code. */
  async confirm(holder: Agent) {
    return { passkey: this.get(await holder.call('POST /api/user/passkeys/challenge')) };
  }

  async signIn(agent: Agent) {
    const passkey = this.get(await agent.call('POST /api/auth/passkey/challenge'));
    return agent.call('POST /api/auth/passkey', { passkey });
  }

  create(
    { challenge }: { challenge: string },
    format = 'none',
    statement = new Map<string, Cbor>(),
  ) {
    const { x, y } = this.keys.publicKey.export({ format: 'jwk' });
    const [id, ...point] = [this.id, x!, y!].map((text) => Buffer.from(text, 'base64url'));
    const publicKey = cbor([1, 2], [3, -7], [-1, 1], [-2, point[0]], [-3, point[1]]);
    const noModel = Buffer.alloc(16);
    const parts = [this.header(FLAGS.hasKey), noModel, Buffer.of(0, id!.length), id!, publicKey];
    const object = cbor(
      ['fmt', format],
      ['attStmt', statement],
      ['authData', Buffer.concat(parts)],
    );
    const response = {
      clientDataJSON: this.clientData('create', challenge).toString('base64url'),
      attestationObject: object.toString('base64url'),
    };
    return { id: this.id, response };
  }

  get({ challenge }: { challenge: unknown }) {
    const [header, clientData] = [this.header(), this.clientData('get', challenge)];
    const signed = Buffer.concat([header, sha256(clientData)]);
    const response = {
      clientDataJSON: clientData.toString('base64url'),
      authenticatorData: header.toString('base64url'),
      signature: sign('sha256', signed, this.keys.privateKey).toString('base64url'),
    };
    return { id: this.id, response };
  }

  private clientData(ceremony: string, challenge: unknown): Buffer {
    const data = { type: `webauthn.${ceremony}`, challenge, origin: this.origin };
    return Buffer.from(JSON.stringify(data));
  }

  private header(more = 0): Buffer {
    const flags = FLAGS.present | (this.verifies ? FLAGS.verified : 0) | more;
    const counter = Buffer.alloc(4);
    counter.writeUInt32BE(this.counter);
    return Buffer.concat([sha256(new URL(this.origin).hostname), Buffer.of(flags), counter]);
  }
}
