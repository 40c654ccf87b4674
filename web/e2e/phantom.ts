// A stand-in for Phantom, as its documentation describes it. The keys stay on this side.
import { parseSignInMessage } from '@solana/wallet-standard-util';
import { ComputeBudgetProgram, TransactionMessage, VersionedTransaction } from '@solana/web3.js';
import bs58 from 'bs58';
import type { BrowserContext, Page } from 'playwright-core';
import type { Agent } from '../../api/testing/agent.ts';
import type { TestWallet } from '../../api/testing/wallet.ts';
import { injectProvider, type Answer, type Request } from './phantom-provider.ts';
import { registerWallet } from './standard-wallet.ts';

const MESSAGES: Record<number, string> = {
  4001: 'User rejected the request.',
  4100: 'The requested method and/or account has not been authorized by the user.',
  4900: 'Phantom could not connect to the network.',
  [-32000]: 'Missing or invalid parameters.',
  [-32002]: 'Requested resource not available.',
  [-32003]: 'Transaction rejected.',
  [-32601]: 'Method not found.',
  [-32603]: 'Unexpected error',
};

class Refusal extends Error {
  constructor(readonly code: number) {
    super(MESSAGES[code]);
  }
}

/** What the user, or the wallet, does with a dialog. `carryOut` is what approving it does. */
type Reaction = (carryOut: () => Promise<unknown>) => Promise<unknown>;

export class Phantom {
  /** The dialogs that it has shown, by method. */
  readonly dialogs: Request['method'][] = [];
  /** What it has warned of in sign-in messages. Its user heeds a warning, and declines. */
  readonly warnings: string[] = [];
  private readonly trusted = new Set<string>();
  private readonly reactions: Reaction[] = [];
  private readonly contexts: BrowserContext[] = [];
  private isLocked = false;

  constructor(public account: TestWallet) {}

  /** For `visit`'s `prepare`. Every tab of that browser gets the provider. */
  readonly install = (page: Page): Promise<void> => this.inject(page, injectProvider);

  /** The same keys and dialogs, as another wallet that speaks only the Wallet Standard. */
  readonly installAsStandard = (page: Page): Promise<void> => this.inject(page, registerWallet);

  private async inject(page: Page, script: () => void): Promise<void> {
    const context = page.context();
    this.contexts.push(context);
    await context.exposeBinding('askPhantom', ({ frame }, request: Request) =>
      this.answer(request, new URL(frame.url())),
    );
    await context.addInitScript(script);
  }

  /** As if the account had been connected to this site on an earlier day. */
  trust(account = this.account): this {
    this.trusted.add(account.address);
    return this;
  }

  /** As if the trader had connected it on an earlier day, so that it reconnects by itself. */
  async connectEarlier(trader: Agent): Promise<void> {
    await trader.call('POST /api/user/wallet', { walletAddress: this.trust().account.address });
  }

  /** Queues what happens to the next dialog. With nothing queued, dialogs are approved. */
  onNextDialog(reaction: Reaction): void {
    this.reactions.push(reaction);
  }

  failNext(code: number, { afterSending = false } = {}): void {
    this.onNextDialog(async (carryOut) => {
      if (afterSending) await carryOut();
      throw new Refusal(code);
    });
  }

  /** Leaves the next dialog open. Resolves once it shows, with the way to approve it. */
  holdNext(): Promise<() => Promise<unknown>> {
    return new Promise((shown) => {
      this.onNextDialog(
        (carryOut) => new Promise((answered) => shown(() => carryOut().then(answered))),
      );
    });
  }

  async switchTo(account: TestWallet, { silently = false } = {}): Promise<void> {
    this.account = account;
    if (!silently) await this.emit('accountChanged', this.visibleAddress());
  }

  async setLocked(isLocked: boolean): Promise<void> {
    this.isLocked = isLocked;
    await this.emit('accountChanged', this.visibleAddress());
  }

  /** The user removes the site from the wallet's connected apps. */
  async revoke(): Promise<void> {
    this.trusted.clear();
    await this.emit('disconnect', null);
  }

  private visibleAddress(): string | null {
    const { address } = this.account;
    return this.trusted.has(address) && !this.isLocked ? address : null;
  }

  private async emit(event: string, address: string | null): Promise<void> {
    for (const page of this.contexts.flatMap((context) => context.pages())) {
      await page.evaluate((detail) => dispatchEvent(new CustomEvent('phantom-event', { detail })), {
        event,
        address,
      });
    }
  }

  private async answer(request: Request, page: URL): Promise<Answer> {
    try {
      return { result: await this.serve(request, page) };
    } catch (error) {
      const { code, message } = error instanceof Refusal ? error : new Refusal(-32603);
      return { error: { code, message } };
    }
  }

  private async serve(request: Request, page: URL): Promise<unknown> {
    const address = this.visibleAddress();
    if (request.method === 'connect') {
      if (address) return address;
      if (request.onlyIfTrusted) throw new Refusal(4001);
    } else if (!address) throw new Refusal(4100);

    this.dialogs.push(request.method);
    if (request.method === 'signMessage') this.checkSignIn(Uint8Array.from(request.bytes), page);
    const carryOut = () => this.carryOut(request);
    return (this.reactions.shift() ?? carryOut)(carryOut);
  }

  /** Other text is not checked. Nor are the times, since tests move the server's clock. */
  private checkSignIn(message: Uint8Array, page: URL): void {
    const fields = parseSignInMessage(message);
    if (!fields) return;
    const warnings = [
      fields.address !== this.account.address && 'ADDRESS_MISMATCH',
      fields.domain !== page.host && 'DOMAIN_MISMATCH',
      fields.uri !== undefined && new URL(fields.uri).origin !== page.origin && 'URI_MISMATCH',
    ].filter((warning) => warning !== false);
    this.warnings.push(...warnings);
    if (warnings.length > 0) throw new Refusal(4001);
  }

  private async carryOut(request: Request): Promise<unknown> {
    if (request.method === 'connect') {
      this.isLocked = false;
      return this.trust().account.address;
    }
    const bytes = Uint8Array.from(request.bytes);
    if (request.method === 'signMessage') return [...bs58.decode(this.account.signMessage(bytes))];
    const signed = this.signWithFees(VersionedTransaction.deserialize(bytes));
    if (request.method === 'signTransaction') return [...signed.serialize()];
    return this.account.submit(signed).catch(() => Promise.reject(new Refusal(-32003)));
  }

  /** Phantom puts a priority fee of its own in front, so the bytes are not those it was given. */
  private signWithFees(asked: VersionedTransaction): VersionedTransaction {
    const message = TransactionMessage.decompile(asked.message);
    if (!message.payerKey.equals(this.account.keypair.publicKey)) throw new Refusal(-32000);
    message.instructions.unshift(
      ComputeBudgetProgram.setComputeUnitPrice({ microLamports: 50_000 }),
      ComputeBudgetProgram.setComputeUnitLimit({ units: 200_000 }),
    );
    const changed = new VersionedTransaction(message.compileToV0Message());
    changed.sign([this.account.keypair]);
    return changed;
  }
}
