import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { StartupError } from '../platform/startup-error.ts';
import { PUBLIC_NODES, type Cluster } from '../shared/custody/clusters.ts';
import { HunchError } from '../shared/errors.ts';
import { NO_LIMITS, nodeBudget } from './budget.ts';
import type { Chain, ChainOptions } from './chain.ts';
import { httpTransport } from './http-transport.ts';
import { realClusterOf, usdcMintOf } from './networks.ts';
import type { LocalControls } from './practice.ts';
import { Rpc } from './rpc.ts';
import { tokenAccountOf } from './tokens.ts';
import type { Transport } from './transport.ts';
import { loadTreasury, prepareTreasury } from './treasury.ts';
import type { Visitor } from './visitor-quota.ts';

interface Node {
  transport: Transport;
  controls?: LocalControls;
  close?: () => void;
}

async function reachNode(options: ChainOptions, closing: AbortSignal): Promise<Node> {
  const { cluster, dataDir, log } = options;
  const url = options.rpcUrl ?? PUBLIC_NODES[cluster] ?? null;
  if (url === null) {
    const { openLocalNode } = await import('./localnet/node.ts');
    return openLocalNode({ folder: join(dataDir, 'localnet'), log });
  }
  if (!URL.canParse(url)) throw new StartupError('SOLANA_RPC_URL is not a URL');
  return { transport: httpTransport(url, closing) };
}

/** Devnet's USDC is free, so taking one cluster for another would give real money away. */
export async function checkCluster(rpc: Rpc, cluster: Cluster, genesisHash: string): Promise<void> {
  const actual = realClusterOf(genesisHash);
  const matches =
    cluster === 'localnet'
      ? !actual && (await rpc.account(usdcMintOf(genesisHash))).account !== null
      : actual === cluster;
  if (matches) return;
  throw new StartupError(
    `SOLANA_CLUSTER is ${cluster}, but the node at SOLANA_RPC_URL serves ` +
      `${actual ?? 'another chain'} (genesis hash ${genesisHash})`,
  );
}

/** The same chain, with calls that come out of this visitor's share of the budget. */
export function chainFor(chain: Chain, visitor: Visitor): Chain {
  return { ...chain, rpc: new Rpc(chain.budget.forVisitor(visitor)) };
}

export async function openChain(options: ChainOptions): Promise<Chain> {
  const { cluster, wrapTransport, nodeLimits = NO_LIMITS, coldAddress = null } = options;
  const treasury = await loadTreasury(options);
  const depositAddress = treasury.publicKey.toBase58();
  if (coldAddress === depositAddress) {
    throw new StartupError('HUNCH_COLD_ADDRESS is the treasury, but it must be another wallet');
  }

  const closing = new AbortController();
  setMaxListeners(Infinity, closing.signal);
  const node = await reachNode(options, closing.signal);
  const transport = wrapTransport?.(node.transport) ?? node.transport;
  const budget = nodeBudget(transport, nodeLimits, closing.signal);
  const rpc = new Rpc(budget.money);
  function close(): Promise<void> {
    closing.abort();
    node.close?.();
    return Promise.resolve();
  }

  try {
    const genesisHash = await rpc.genesisHash();
    await checkCluster(rpc, cluster, genesisHash);
    const usdcMint = usdcMintOf(genesisHash);
    const chain: Chain = {
      cluster,
      rpc,
      budget,
      genesisHash,
      usdcMint,
      depositAddress,
      depositTokenAccount: tokenAccountOf(depositAddress, usdcMint),
      treasury,
      formerTreasuries: [],
      coldAddress,
      practice: null,
      close,
    };
    if (cluster === 'localnet') {
      const { practiceOver } = await import('./localnet/practice.ts');
      chain.practice = practiceOver(rpc, depositAddress, node.controls ?? null);
    }
    await prepareTreasury(chain, options.log);
    return chain;
  } catch (error) {
    await close();
    if (error instanceof HunchError)
      throw new StartupError(`${error.message}. Check SOLANA_RPC_URL`);
    throw error;
  }
}
