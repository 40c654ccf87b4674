// How Hunch names itself to the push services (RFC 8292). Subscriptions are tied to its key.
import { LRUCache } from 'lru-cache';
import { cipherFor, type Cipher } from '../../../platform/encryption.ts';
import { HOUR } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { pushKeyRows, type PushKeyRow } from '../tables.ts';

/** Apple asks for a new token no more often than this. One is valid for 12 hours. */
const REUSE_TOKEN_MS = HOUR;
/** VAPID requires a contact, and a Hunch with no https address has none to give. */
const NO_CONTACT = 'mailto:nobody@example.com';
/** Microsoft's service has many hosts, and each needs a token of its own. */
const MAX_SERVICES = 1_000;
const _id = 'vapid';

export class Vapid {
  private readonly cipher: Cipher;
  private key: PushKeyRow | undefined;
  private isEncrypted = false;
  private readonly tokens = new LRUCache<string, { header: string; madeAt: number }>({
    max: MAX_SERVICES,
  });

  constructor(private readonly deps: Deps) {
    this.cipher = cipherFor('push key', deps.chain);
  }

  /** Converts format 2's key. No migration can, as those run before the treasury's key is read. */
  async encryptClearKey(): Promise<void> {
    if (this.isEncrypted) return;
    const rows = pushKeyRows(this.deps.db);
    const privateKey = (await rows.findById(_id).lean())?.privateKey;
    if (privateKey !== undefined) {
      const $set = { encryptedPrivateKey: this.cipher.encrypt(_id, privateKey) };
      await rows.updateOne({ _id, privateKey }, { $set, $unset: { privateKey: 1 } });
    }
    this.isEncrypted = true;
  }

  /** Made at first use. Of processes that cross, all get the key of the first. */
  private async loadKey(): Promise<PushKeyRow> {
    await this.encryptClearKey();
    const { publicKey, privateKey } = (await import('web-push')).generateVAPIDKeys();
    const $setOnInsert = { publicKey, encryptedPrivateKey: this.cipher.encrypt(_id, privateKey) };
    return pushKeyRows(this.deps.db)
      .findByIdAndUpdate(_id, { $setOnInsert }, { upsert: true, returnDocument: 'after' })
      .orFail()
      .lean();
  }

  async publicKey(): Promise<string> {
    return (this.key ??= await this.loadKey()).publicKey;
  }

  /** The `Authorization` header for the push service at this origin. */
  async authorizationFor(origin: string): Promise<string> {
    const { publicKey, encryptedPrivateKey } = (this.key ??= await this.loadKey());
    const { getVapidHeaders } = await import('web-push');
    const { now, settings } = this.deps;
    const known = this.tokens.get(origin);
    if (known && Math.abs(now() - known.madeAt) < REUSE_TOKEN_MS) return known.header;

    const contact = settings.publicUrl?.startsWith('https:') ? settings.publicUrl : NO_CONTACT;
    const privateKey = this.cipher.decrypt(_id, encryptedPrivateKey);
    const { Authorization } = getVapidHeaders(origin, contact, publicKey, privateKey, 'aes128gcm');
    this.tokens.set(origin, { header: Authorization, madeAt: now() });
    return Authorization;
  }
}
