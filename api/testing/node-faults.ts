import { onTestFinished } from 'vitest';
import type { ListedSignature, RpcReply, RpcRequest, Transport } from '../solana/index.ts';

/** Answers in the node's place. `truth` asks the node itself. */
export type Fault = (request: RpcRequest, truth: Transport) => RpcReply | Promise<RpcReply>;

/** Stands between a Hunch and its node. The relay's callers meet the same faults. */
export class NodeFaults {
  private readonly faults = new Map<string, Fault>();

  readonly wrapTransport =
    (inner: Transport): Transport =>
    async (request) =>
      (this.faults.get(request.method) ?? ((call) => inner(call)))(request, inner);

  /** Lasts until `heal` or the end of the test. */
  set(method: string, fault: Fault): void {
    this.faults.set(method, fault);
    onTestFinished(() => this.heal());
  }

  /** The node has no record of the transactions in these slots, and does not say so. */
  hole(from: number, to = Infinity): void {
    const isLost = (record: unknown): boolean => {
      const slot = (record as { slot: number } | null)?.slot ?? -1;
      return from <= slot && slot <= to;
    };
    this.alter('getSignaturesForAddress', (listed: ListedSignature[]) =>
      listed.filter((entry) => !isLost(entry)),
    );
    this.alter('getTransaction', (transaction: unknown) =>
      isLost(transaction) ? null : transaction,
    );
    this.alter('getSignatureStatuses', (reply: { value: unknown[] }) => ({
      ...reply,
      value: reply.value.map((status) => (isLost(status) ? null : status)),
    }));
  }

  /** The node has discarded everything up to this slot. */
  prune(slot: number): void {
    this.hole(0, slot);
    this.set('getFirstAvailableBlock', () => ({ result: slot + 1 }));
  }

  /** Changes the true result. */
  alter(method: string, change: (result: never) => unknown): void {
    this.set(method, async (request, truth) => {
      const reply = await truth(request);
      return 'result' in reply ? { result: change(reply.result as never) } : reply;
    });
  }

  heal(): void {
    this.faults.clear();
  }

  /** Resolves once the method has been called this many more times, each answered by `fault`. */
  after(calls: number, method: string, fault: Fault = (call, truth) => truth(call)): Promise<void> {
    return new Promise((resolve) => {
      let seen = 0;
      this.set(method, (request, truth) => {
        seen += 1;
        if (seen === calls) resolve();
        return fault(request, truth);
      });
    });
  }
}

export const unreachable: Fault = () => Promise.reject(new Error('ECONNREFUSED'));
