// Solana nodes on loopback, for tests of the code that talks to one over HTTP.
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { Keypair } from '@solana/web3.js';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import type { Micros } from '../shared/money.ts';
import { openLocalNode, type LocalNode } from '../solana/localnet/node.ts';
import { practiceOver } from '../solana/localnet/practice.ts';
import { NETWORKS, usdcMintOf } from '../solana/networks.ts';
import { Rpc } from '../solana/rpc.ts';
import type { RpcRequest, Transport } from '../solana/transport.ts';
import { scratchFolder } from './scratch.ts';
import { TestWallet } from './wallet.ts';

export const silentLog = pino({ level: 'silent' });

/** Serves until the test ends. Resolves with the URL. */
export async function serveHttp(
  handle: (request: IncomingMessage, response: ServerResponse) => unknown,
): Promise<string> {
  const server = createServer((request, response) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function serveRpc(transport: Transport): Promise<string> {
  return serveHttp(async (request, response) => {
    try {
      const {
        id,
        method,
        params = [],
      } = (await json(request)) as Partial<RpcRequest> & {
        id: unknown;
        method: string;
      };
      const reply = await transport({ method, params });
      response.setHeader('Content-Type', 'application/json');
      response.end(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
    } catch {
      response.writeHead(502).end();
    }
  });
}

export interface TestNode extends LocalNode {
  url: string;
  folder: string;
  rpc: Rpc;
  usdcMint: string;
  /** Gives any address this much USDC, and SOL for its fees. */
  fund: (address: string, amount: Micros) => Promise<unknown>;
  /** A new wallet with this much USDC, and SOL for its fees. */
  wallet: (amount: Micros) => Promise<TestWallet>;
}

/** A local chain. Given a real cluster's name, it has that cluster's genesis hash and mint. */
export async function startNode(
  options: { folder?: string; posingAs?: keyof typeof NETWORKS } = {},
): Promise<TestNode> {
  const folder = options.folder ?? (await scratchFolder());
  const genesisHash = options.posingAs && NETWORKS[options.posingAs].genesisHash;
  const node = openLocalNode({ folder, log: silentLog, genesisHash });
  onTestFinished(node.close);
  const url = await serveRpc(node.transport);
  const rpc = new Rpc(node.transport);
  const usdcMint = usdcMintOf(await rpc.genesisHash());

  const { fund } = practiceOver(rpc, '', null);

  async function wallet(amount: Micros): Promise<TestWallet> {
    const made = new TestWallet(url, usdcMint);
    await fund(made.address, amount);
    return made;
  }
  return { ...node, url, folder, rpc, usdcMint, fund, wallet };
}

/** A key file as the Solana CLI writes it. */
export async function keyFile(keypair = Keypair.generate()): Promise<string> {
  const file = join(await scratchFolder(), 'key.json');
  await writeFile(file, `${JSON.stringify([...keypair.secretKey])}\n`);
  return file;
}
