import { fromDecimal, type Micros } from '#shared/money';
import type { SavedAddressView, UserView } from '#shared/views';
import { useConnected } from '../../../chain/connection.ts';
import { useData } from '../../../data/cache/useData.ts';
import { addressCheckQuery } from '../../../data/queries/savedAddresses.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { shortAddress } from '../../../ui/text/format.ts';

export interface Destinations {
  proven: UserView['wallets'];
  saved: SavedAddressView[];
}

export interface Destination {
  options: { value: string; label: string }[];
  address: string;
  payableAt: string | undefined;
  /** On top of the amount. Undefined while it is not known. */
  accountFee: Micros | undefined;
  /** Why it cannot be paid now. */
  problem: string | undefined;
  checkAgain: () => unknown;
}

/** The chosen place to withdraw to, by default the connected wallet or else the first. */
export function useDestination({ proven, saved }: Destinations, chosen: string): Destination {
  const connected = useConnected()?.address;
  const wallets = proven.map(({ address, payableAt }) => {
    const label = shortAddress(address) + (address === connected ? ' (connected)' : '');
    return { value: address, label, payableAt };
  });
  const others = saved
    .filter(({ address }) => !wallets.some(({ value }) => value === address))
    .map(({ address, label, payableAt }) => ({
      value: address,
      label: `${label} (${shortAddress(address)})`,
      payableAt: payableAt ?? undefined,
    }));
  const options = [...wallets, ...others];
  const picked = options.find(({ value }) => value === (chosen || connected)) ?? options[0];
  const address = picked?.value ?? '';

  const isSaved = saved.some((each) => each.address === address);
  const { data, error, refetch } = useData(addressCheckQuery, { address }, { enabled: isSaved });
  return {
    options,
    address,
    payableAt: picked?.payableAt,
    accountFee: isSaved ? data && fromDecimal(data.accountFee) : 0n,
    problem: data?.problem ?? (error && !data ? explainError(error) : undefined),
    checkAgain: refetch,
  };
}
