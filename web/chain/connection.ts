// Which wallet this tab is connected to.
import { useSyncExternalStore } from 'react';
import type { Cluster } from '#shared/custody/clusters';
import { api } from '../data/api/client.ts';
import { refresh } from '../data/cache/refresh.ts';
import { sessionQuery } from '../data/session/session.ts';
import { createSignal } from '../data/util/signal.ts';
import { findPhantom } from './phantom.ts';
import { stored } from '../data/util/storage.ts';
import {
  NOT_CONNECTED,
  PHANTOM_NOT_FOUND,
  WalletError,
  type Wallet,
  type WalletKind,
} from './wallet.ts';

export interface Connected {
  status: 'connected';
  wallet: Wallet;
  address: string;
}

export type Connection =
  Connected | { status: 'connecting'; kind: WalletKind } | { status: 'disconnected' };

/** The wallet last chosen, or `none`: Phantom's trust outlives a deliberate disconnect. */
const CHOICE = 'hunch:wallet';
const DISCONNECTED: Connection = { status: 'disconnected' };

const changed = createSignal();
let current: Connection = DISCONNECTED;
/** Aborted when another wallet, or none, takes over, so that a late answer changes nothing. */
let attempt = new AbortController();

function set(connection: Connection): void {
  current = connection;
  changed.emit();
}

function beginAttempt(connection: Connection): AbortSignal {
  attempt.abort();
  attempt = new AbortController();
  set(connection);
  return attempt.signal;
}

/** A failure is only logged: the address proves nothing, and nothing waits on it. */
async function remember(walletAddress: string): Promise<void> {
  const user = sessionQuery.getData();
  if (!user || user.wallets.some(({ address }) => address === walletAddress)) return;
  try {
    await api.call('POST /api/user/wallet', { walletAddress });
    refresh(sessionQuery);
  } catch (error) {
    console.warn('The wallet address could not be saved', error);
  }
}

async function adopt(wallet: Wallet, address: string | null): Promise<void> {
  if (current.status === 'connected' && current.address === address) return;
  set(address === null ? DISCONNECTED : { status: 'connected', wallet, address });
  if (address !== null) await remember(address);
}

async function follow(wallet: Wallet, address: string | null, until: AbortSignal): Promise<void> {
  if (until.aborted) return;
  const stopWatching = wallet.watch((next) => void adopt(wallet, next));
  until.addEventListener('abort', stopWatching);
  await adopt(wallet, address);
}

async function load(kind: WalletKind, accountId: string): Promise<Wallet | null> {
  if (kind === 'phantom') return findPhantom();
  return (await import('./practiceWallet.ts')).practiceWallet(accountId);
}

export function preferWallet(kind: WalletKind): void {
  stored.set(CHOICE, kind);
}

/** Null if something else took over while the wallet was asking. */
export async function connectWallet(
  kind: WalletKind,
  accountId: string,
): Promise<Connected | null> {
  const superseded = beginAttempt({ status: 'connecting', kind });
  try {
    const wallet = await load(kind, accountId);
    if (!wallet) throw new WalletError(PHANTOM_NOT_FOUND);
    const address = await wallet.connect();
    await follow(wallet, address, superseded);
    if (superseded.aborted) return null;
    preferWallet(kind);
    return { status: 'connected', wallet, address };
  } catch (error) {
    if (superseded.aborted) return null;
    set(DISCONNECTED);
    throw error;
  }
}

/** Opens no dialog. A locked wallet is watched, and so connects when it is unlocked. */
export async function reconnectSilently(accountId: string, cluster: Cluster): Promise<void> {
  const choice = stored.get(CHOICE);
  if (choice === 'none' || current.status !== 'disconnected') return;
  const superseded = beginAttempt(DISCONNECTED);
  const kind = choice === 'practice' && cluster === 'localnet' ? 'practice' : 'phantom';
  const wallet = await load(kind, accountId).catch(() => null);
  if (wallet) await follow(wallet, await wallet.trustedAddress(), superseded);
}

/** For a sign-out, after which the same wallet may reconnect by itself. */
export function dropConnection(): void {
  beginAttempt(DISCONNECTED);
}

export async function disconnectWallet({ wallet }: Connected): Promise<void> {
  stored.set(CHOICE, 'none');
  dropConnection();
  await wallet.disconnect().catch((error: unknown) => console.warn(error));
}

/** Asks the wallet who would sign, since not every change of account comes with an event. */
export async function confirmAccount({ wallet, address }: Connected): Promise<void> {
  const selected = await wallet.trustedAddress();
  if (current.status !== 'connected') throw new WalletError(NOT_CONNECTED);
  if (selected === address) return;
  void adopt(wallet, selected);
  throw new WalletError(
    selected === null
      ? `${NOT_CONNECTED}. It is locked or on another account, so connect it again.`
      : 'Your wallet is now on another account. Check its balance, then try again.',
  );
}

export function useConnection(): Connection {
  return useSyncExternalStore(changed.subscribe, () => current);
}

export function useConnected(): Connected | null {
  const connection = useConnection();
  return connection.status === 'connected' ? connection : null;
}
