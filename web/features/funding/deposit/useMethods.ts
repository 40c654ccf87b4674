import { useState } from 'react';
import { useConnected } from '../../../chain/connection.ts';
import { findPhantom } from '../../../chain/phantom.ts';
import { offersMobileWallet, useStandardWallets } from '../../../chain/walletRegistry.ts';
import type { DepositMethod } from '../../../data/dialogs.ts';
import { useSite } from '../../../data/queries/site.ts';
import type { Segment } from '../../../ui/forms/Segmented.tsx';

const METHODS: Segment<DepositMethod>[] = [
  { value: 'wallet', label: 'Wallet' },
  { value: 'address', label: 'Exchange' },
  { value: 'card', label: 'Card or bank' },
];

interface Methods {
  methods: Segment<DepositMethod>[];
  method: DepositMethod;
  choose: (method: DepositMethod) => void;
}

export function useHasWallet(): boolean {
  const cluster = useSite().data?.cluster;
  const connected = useConnected();
  const registered = useStandardWallets();
  return (
    Boolean(connected ?? findPhantom()) || registered.length > 0 || offersMobileWallet(cluster)
  );
}

/** The ways to pay that this host offers. Until one is chosen, the best for this device leads. */
export function useMethods(asked: DepositMethod | undefined): Methods {
  const site = useSite().data;
  const hasWallet = useHasWallet();
  const [chosen, choose] = useState(asked);

  const leading = hasWallet ? 'wallet' : site?.onRamp ? 'card' : 'address';
  const methods = METHODS.filter(
    ({ value }) => value !== 'card' || site?.onRamp || site?.onRampUrl,
  );
  const method = methods.find(({ value }) => value === chosen)?.value ?? leading;
  return { methods, method, choose };
}
