// The page's half of a stand-in for a wallet that has only the Wallet Standard.
import type { Answer, Request } from './phantom-provider.ts';

/** Is sent to the page as text, so it can use nothing from outside itself. */
export function registerWallet(): void {
  const chains = ['solana:mainnet', 'solana:devnet'];
  const ALPHABET = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';

  function bytesOf(base58: string, length: number): Uint8Array {
    const number = Array.from(base58).reduce((n, c) => n * 58n + BigInt(ALPHABET.indexOf(c)), 0n);
    const byteAt = (at: number) => Number((number >> BigInt(8 * (length - 1 - at))) & 255n);
    return Uint8Array.from({ length }, (_, at) => byteAt(at));
  }

  /** Its errors have no code, as the standard gives none. */
  async function ask<Result>(request: Request): Promise<Result> {
    const bound = window as unknown as { askPhantom: (request: Request) => Promise<Answer> };
    const answer = await bound.askPhantom(request);
    if ('error' in answer) throw new Error(answer.error.message);
    return answer.result as Result;
  }

  const features = {
    'standard:connect': {
      version: '1.0.0',
      async connect({ silent = false } = {}) {
        const address = await ask<string>({ method: 'connect', onlyIfTrusted: silent });
        wallet.accounts = [{ address, publicKey: bytesOf(address, 32), chains, features: [] }];
        return { accounts: wallet.accounts };
      },
    },
    'solana:signMessage': {
      version: '1.0.0',
      async signMessage({ message }: { message: Uint8Array }) {
        const signature = await ask<number[]>({ method: 'signMessage', bytes: [...message] });
        return [{ signedMessage: message, signature: Uint8Array.from(signature) }];
      },
    },
    'solana:signTransaction': {
      version: '1.0.0',
      supportedTransactionVersions: ['legacy', 0],
      async signTransaction({ transaction, chain }: { transaction: Uint8Array; chain?: string }) {
        if (chain && !chains.includes(chain)) throw new Error('invalid chain');
        const signed = await ask<number[]>({ method: 'signTransaction', bytes: [...transaction] });
        return [{ signedTransaction: Uint8Array.from(signed) }];
      },
    },
    'solana:signAndSendTransaction': {
      version: '1.0.0',
      supportedTransactionVersions: ['legacy', 0],
      async signAndSendTransaction(input: { transaction: Uint8Array; chain: string }) {
        if (input.chain !== 'solana:devnet') throw new Error('invalid chain');
        const bytes = [...input.transaction];
        const signature = await ask<string>({ method: 'signAndSendTransaction', bytes });
        return [{ signature: bytesOf(signature, 64) }];
      },
    },
  };
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0h4v4H0z" fill="#fc0"/><circle cx="2" cy="2" r="1"/></svg>`;
  const icon = `data:image/svg+xml;base64,${btoa(picture)}`;
  const accounts: object[] = [];
  const wallet = { version: '1.0.0', name: 'Lantern', icon, chains, features, accounts };

  addEventListener('wallet-standard:app-ready', (event) =>
    (event as CustomEvent<{ register: (wallet: object) => void }>).detail.register(wallet),
  );
}
