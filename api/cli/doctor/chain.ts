import { TOKEN_PROGRAM_ID, MINT_SIZE, MintLayout } from '@solana/spl-token';
import type { Settings } from '../../platform/config/settings.ts';
import { identityProblem, type ChainIdentity } from '../../platform/db/chain-identity.ts';
import { PUBLIC_NODES } from '../../shared/custody/clusters.ts';
import { DECIMALS } from '../../shared/money.ts';
import { nodeBudget } from '../../solana/budget.ts';
import { httpTransport } from '../../solana/http-transport.ts';
import { usdcMintOf } from '../../solana/networks.ts';
import { checkCluster } from '../../solana/open-chain.ts';
import { Rpc } from '../../solana/rpc.ts';
import { tokenAccountOf } from '../../solana/tokens.ts';
import { checkColdWallet } from './cold-wallet.ts';
import type { DatabaseReport } from './database.ts';
import { examine, fail, ok, skip, warn, type Finding, type Verdict } from './findings.ts';
import { checkHistory } from './history.ts';
import { checkSol, checkUsdcAccount, examineKey } from './treasury.ts';

const NODE_REMEDY = 'Check SOLANA_RPC_URL.';

async function checkMint(rpc: Rpc, mint: string): Promise<Verdict> {
  const { account } = await rpc.account(mint);
  const isMint =
    account?.owner === TOKEN_PROGRAM_ID.toBase58() && account.data.length === MINT_SIZE;
  return isMint && MintLayout.decode(account.data).decimals === DECIMALS
    ? ok(`USDC is ${mint}.`)
    : fail(`The node has no mint of ${DECIMALS} decimals at ${mint}. ${NODE_REMEDY}`);
}

function checkIdentity(recorded: DatabaseReport['identity'], actual: ChainIdentity): Verdict {
  if (recorded === undefined) return skip('The database was not read.');
  if (recorded === null) return ok('The first start ties the database to this chain and treasury.');
  const problem = identityProblem(recorded, actual);
  return problem ? fail(problem) : ok('The database belongs to this chain and treasury.');
}

/** Each check stands on those before it, and is skipped if they found nothing to stand on. */
export async function examineChain(
  settings: Settings,
  { identity: recorded, known, coldWallets }: DatabaseReport,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { cluster, rpcUrl } = settings;
  const { finding: key, address } = await examineKey(settings);
  const findings = [key];
  const add = async (...check: Parameters<typeof examine>): Promise<boolean> => {
    const finding = await examine(...check);
    findings.push(finding);
    return finding.verdict !== 'FAIL';
  };
  const skipping = (reason: string, ...subjects: string[]): Finding[] => [
    ...findings,
    ...subjects.map((subject) => ({ subject, ...skip(reason) })),
  ];
  if (rpcUrl === undefined) {
    return skipping('The local chain can be checked only while Hunch runs.', 'Solana node');
  }

  const rpc = new Rpc(nodeBudget(httpTransport(rpcUrl, signal), settings.nodeLimits, signal).money);
  let genesisHash = '';
  const checkNode = async (): Promise<Verdict> => {
    genesisHash = await rpc.genesisHash();
    const text = `It has finalized slot ${(await rpc.finalizedBlock()).absoluteSlot}.`;
    return rpcUrl === PUBLIC_NODES['mainnet-beta']
      ? warn(`${text} The public node is rate-limited: set SOLANA_RPC_URL to one of your own.`)
      : ok(text);
  };
  const checkGenesis = async (): Promise<Verdict> => {
    await checkCluster(rpc, cluster, genesisHash);
    return ok(`${genesisHash} is that of ${cluster}.`);
  };
  if (!(await add('Solana node', checkNode, NODE_REMEDY))) {
    return skipping('It needs the node.', 'Genesis hash', 'Mint', 'Treasury SOL');
  }
  if (!(await add('Genesis hash', checkGenesis, 'Correct one of the two.'))) {
    return skipping('It needs a node of the right cluster.', 'Mint', 'Treasury SOL');
  }

  const usdcMint = usdcMintOf(genesisHash);
  await add('Mint', () => checkMint(rpc, usdcMint), NODE_REMEDY);
  if (address === undefined) return skipping('It needs the key.', 'Treasury SOL');

  const treasury = { rpc, cluster, genesisHash, usdcMint, depositAddress: address };
  await add('Treasury SOL', () => checkSol(treasury), NODE_REMEDY);
  await add('Treasury USDC', () => checkUsdcAccount(treasury, recorded === null), NODE_REMEDY);
  await add('Cold wallet', () => checkColdWallet(settings, treasury, coldWallets), NODE_REMEDY);
  const isOwnLedger = await add('Ledger', () => checkIdentity(recorded, treasury));
  const tokenAccount = tokenAccountOf(address, usdcMint);
  await add(
    'Node history',
    () => checkHistory(rpc, tokenAccount, isOwnLedger ? known : []),
    NODE_REMEDY,
  );
  return findings;
}
