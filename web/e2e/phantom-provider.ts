// The half of the stand-in for Phantom that runs in the page.
import type { VersionedTransaction } from '@solana/web3.js';

export type Request =
  | { method: 'connect'; onlyIfTrusted: boolean }
  | { method: 'signMessage' | 'signTransaction' | 'signAndSendTransaction'; bytes: number[] };

export type Answer = { result: unknown } | { error: { code: number; message: string } };

/** Is sent to the page as text, so it can use nothing from outside itself. */
export function injectProvider(): void {
  type Listener = (key: unknown) => void;
  const listeners = new Set<[event: string, listener: Listener]>();
  const keyOf = (address: string) => ({ toString: () => address, toBase58: () => address });

  function emit(event: string, address: string | null) {
    provider.publicKey = address === null ? null : keyOf(address);
    for (const [name, listener] of listeners) if (name === event) listener(provider.publicKey);
  }

  async function ask<Result>(request: Request): Promise<Result> {
    const bound = window as unknown as { askPhantom: (request: Request) => Promise<Answer> };
    const answer = await bound.askPhantom(request);
    if ('error' in answer) throw Object.assign(new Error(answer.error.message), answer.error);
    return answer.result as Result;
  }

  const provider = {
    isPhantom: true,
    publicKey: null as ReturnType<typeof keyOf> | null,
    on: (event: string, listener: Listener) => void listeners.add([event, listener]),
    removeListener(event: string, listener: Listener) {
      for (const entry of listeners) {
        if (entry[0] === event && entry[1] === listener) listeners.delete(entry);
      }
    },
    async connect({ onlyIfTrusted = false } = {}) {
      const address = await ask<string>({ method: 'connect', onlyIfTrusted });
      emit('connect', address);
      return { publicKey: keyOf(address) };
    },
    disconnect: () => Promise.resolve().then(() => emit('disconnect', null)),
    async signMessage(message: Uint8Array) {
      const signature = await ask<number[]>({ method: 'signMessage', bytes: [...message] });
      return { signature: Uint8Array.from(signature), publicKey: provider.publicKey };
    },
    async signTransaction(transaction: VersionedTransaction) {
      const bytes = [...transaction.serialize()];
      const signed = await ask<number[]>({ method: 'signTransaction', bytes });
      const kind = transaction.constructor as typeof VersionedTransaction;
      return kind.deserialize(Uint8Array.from(signed));
    },
    async signAndSendTransaction(transaction: VersionedTransaction) {
      const bytes = [...transaction.serialize()];
      return { signature: await ask<string>({ method: 'signAndSendTransaction', bytes }) };
    },
  };

  addEventListener('phantom-event', (sent) => {
    const { event, address } = (sent as CustomEvent<{ event: string; address: string | null }>)
      .detail;
    emit(event, address);
  });
  Object.assign(window, { phantom: { solana: provider } });
}
