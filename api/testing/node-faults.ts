import { onTestFinished } from 'vitest';
import type { RpcReply, RpcRequest, Transport } from '../solana/index.ts';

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
