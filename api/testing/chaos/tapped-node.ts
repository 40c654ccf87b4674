// The local chain behind a proxy on loopback, which sees each payout's steps as they happen.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { pino } from 'pino';
import { COLD_MEMO, SWEEP_MEMO } from '../../features/custody/index.ts';
import { PAYOUT_MEMO } from '../../features/withdrawals/index.ts';
import type { Teardown } from '../../platform/async/teardown.ts';
import { LOOPBACK } from '../../platform/system/ports.ts';
import type { RpcReply, RpcRequest } from '../../solana/index.ts';
import { openLocalNode, type LocalNode } from '../../solana/localnet/node.ts';

const BLOCKHASH_LIFE = 151;

export const MOMENTS = {
  signing: 'between signing a transfer and storing it',
  sending: 'between storing a payout and sending it',
  recording: 'between sending a payout and recording it',
  sweeping: 'between sending a sweep and recording it',
  'sending cold': 'between storing a transfer to the cold wallet and sending it',
  'recording cold': 'between sending a transfer to the cold wallet and recording it',
};
export type Moment = keyof typeof MOMENTS;

/** The moments before and after a transaction is sent, by the start of its memo. */
const AROUND_SENDING: [memo: string, before: Moment | undefined, after: Moment][] = [
  [PAYOUT_MEMO, 'sending', 'recording'],
  [SWEEP_MEMO, undefined, 'sweeping'],
  [COLD_MEMO, 'sending cold', 'recording cold'],
];

/** Is given the number of the server that has reached the moment. */
type Strike = (server: number) => Promise<void>;

export class TappedNode {
  /** While this is set, calls get no answer at all. */
  isSilent = false;
  private trap: { moment: Moment; strike: Strike } | undefined;
  private port = 0;
  private dropped = 0;

  private constructor(readonly node: LocalNode) {}

  static async start(folder: string, teardown: Teardown): Promise<TappedNode> {
    const tapped = new TappedNode(openLocalNode({ folder, log: pino({ level: 'silent' }) }));
    teardown.add(tapped.node.close);
    const server = createServer((request, response) => {
      tapped.serve(request, response).catch(() => response.destroy());
    });
    await once(server.listen(0, LOOPBACK), 'listening');
    teardown.add(() => server.close().closeAllConnections());
    tapped.port = (server.address() as AddressInfo).port;
    return tapped;
  }

  urlFor(server: number | 'host'): string {
    return `http://${LOOPBACK}:${this.port}/${server}`;
  }

  /** Strikes when a server next reaches the moment, and resolves once that is done. */
  at(moment: Moment, strike: Strike): Promise<void> {
    return new Promise((resolve, reject) => {
      this.trap = { moment, strike: (server) => strike(server).then(resolve, reject) };
    });
  }

  private spring(moment: Moment | undefined): Strike | undefined {
    if (!this.trap || this.trap.moment !== moment) return undefined;
    const { strike } = this.trap;
    this.trap = undefined;
    return strike;
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const {
      id,
      method,
      params = [],
    } = (await json(request)) as Partial<RpcRequest> & { id: unknown };
    if (this.isSilent || method === undefined) return;
    const server = Number(request.url?.slice(1));
    const reply = await (method === 'sendTransaction'
      ? this.send({ method, params }, server)
      : this.node.transport({ method, params }));
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));

    // What a server asks for a blockhash for is signed at once, and then its commit begins.
    const isSigning = method === 'getLatestBlockhash' && !Number.isNaN(server);
    const strike = isSigning ? this.spring('signing') : undefined;
    if (strike) setTimeout(() => void strike(server), Math.random() * 20);
  }

  private async send(call: RpcRequest, server: number): Promise<RpcReply> {
    const bytes = Buffer.from(String(call.params[0]), 'base64');
    const [, before, after] = AROUND_SENDING.find(([memo]) => bytes.includes(memo)) ?? [];
    const beforeSending = this.spring(before);
    if (beforeSending) {
      // Every other time the bytes expire as well, so that the payout has to be signed anew.
      if ((this.dropped += 1) % 2 === 0) this.node.controls.advance(BLOCKHASH_LIFE);
      await beforeSending(server);
      throw new Error('The bytes never arrive.');
    }
    const reply = await this.node.transport(call);
    await this.spring(after)?.(server);
    return reply;
  }
}
