// Which wallet this tab is connected to.
import { useSyncExternalStore } from 'react';
import type { Cluster } from '#shared/custody/clusters';
import type { UserView } from '#shared/views';
import { api } from '../data/api/client.ts';
import { refresh } from '../data/cache/refresh.ts';
import { siteQuery } from '../data/queries/site.ts';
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
  walletName,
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

const knows = ({ wallets }: UserView, address: string | null): boolean =>
  wallets.some((known) => known.address === address);

/** A failure is only logged: the address proves nothing, and at worst it takes a tap next time. */
async function remember(walletAddress: string): Promise<void> {
  const user = sessionQuery.getData();
  if (!user || knows(user, walletAddress)) return;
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

/** Waits for an address that `mayStart` allows, and from then on goes where the wallet goes. */
async function follow(
  wallet: Wallet,
  address: string | null,
  until: AbortSignal,
  mayStart: (address: string | null) => boolean = () => true,
): Promise<void> {
  if (until.aborted) return;
  let hasStarted = false;
  async function onAddress(next: string | null): Promise<void> {
    hasStarted ||= mayStart(next);
    if (hasStarted) await adopt(wallet, next);
  }
  const stopWatching = wallet.watch((next) => void onAddress(next));
  until.addEventListener('abort', stopWatching);
  await onAddress(address);
}

async function load(kind: WalletKind, accountId: string): Promise<Wallet | null> {
  if (kind === 'phantom') return findPhantom();
  if (kind === 'practice') return (await import('./practiceWallet.ts')).practiceWallet(accountId);
  const { cluster } = await siteQuery.fetch(undefined, Infinity);
  if (kind === 'mobile') return (await import('./mobileWallet.ts')).mobileWallet(cluster);
  const [{ whenRegistered }, { standardWallet }] = await Promise.all([
    import('./walletRegistry.ts'),
    import('./standardWallet.ts'),
  ]);
  return standardWallet(await whenRegistered(walletName(kind)), kind, cluster);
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

function lastChoice(cluster: Cluster): WalletKind | 'none' {
  const choice = (stored.get(CHOICE) ?? 'phantom') as WalletKind | 'none';
  return choice === 'practice' && cluster !== 'localnet' ? 'phantom' : choice;
}

/**
 * Opens no dialog. A locked wallet is watched, and so connects when it is unlocked. A wallet trusts
 * the site, whoever is signed in, so only an address that this account has connected before counts.
 */
export async function reconnectSilently(user: UserView, cluster: Cluster): Promise<void> {
  const kind = lastChoice(cluster);
  if (kind === 'none' || current.status !== 'disconnected' || user.wallets.length === 0) return;
  const superseded = beginAttempt(DISCONNECTED);
  const wallet = await load(kind, user.id).catch(() => null);
  if (!wallet) return;
  await follow(wallet, await wallet.trustedAddress(), superseded, (next) => knows(user, next));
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
