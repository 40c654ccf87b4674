import { Stack } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useConnection } from '../../../chain/connection.ts';
import { announceHandOver, pathInProgress } from '../../../chain/handOver.ts';
import { findPhantom } from '../../../chain/phantom.ts';
import { browseLink, lacksExtensions } from '../../../chain/phantomLink.ts';
import type { WalletKind } from '../../../chain/wallet.ts';
import { offersMobileWallet, useStandardWallets } from '../../../chain/walletRegistry.ts';
import { useSite } from '../../../data/queries/site.ts';
import { useUser } from '../../../data/session/session.ts';
import { Choice, WalletIcon } from './Choice.tsx';
import { PhantomMissing } from './PhantomMissing.tsx';
import { connect } from './proof.ts';

const PAYS = 'Pay with USDC on Solana';

/**
 * The ways to a wallet on this device. `path` is where Phantom's phone app should open, by default
 * at what the trader is doing here. A visitor is offered only that.
 */
export function WalletChoices({ path }: { path?: string }): ReactNode {
  const user = useUser();
  const cluster = useSite().data?.cluster;
  const registered = useStandardWallets();
  const connection = useConnection();
  const [wantsPhantom, setWantsPhantom] = useState(false);
  const [inProgress] = useState(pathInProgress);
  const link = browseLink(path ?? inProgress);

  function choice(kind: WalletKind, name: string, hint: string, icon?: string): ReactNode {
    if (!user) return null;
    const isAsking = connection.status === 'connecting' && connection.kind === kind;
    const picture = <WalletIcon kind={kind} icon={icon} />;
    // Another may be chosen meanwhile, as a wallet that is left open never answers.
    const onClick = (): void => {
      if (!isAsking) void connect(kind, user);
    };
    return <Choice key={kind} {...{ picture, name, hint, isAsking, onClick }} />;
  }

  const hasPractice = cluster === 'localnet' && user !== null;
  const hasApp = offersMobileWallet(cluster) && !findPhantom();
  const app = hasApp && choice('mobile', 'Connect a wallet app', 'Phantom, Solflare or another');

  function phantom(): ReactNode {
    if (findPhantom()) return choice('phantom', 'Connect Phantom', PAYS);
    if (registered.some(({ name }) => name === 'Phantom')) return null;
    const picture = <WalletIcon kind="phantom" />;
    if (lacksExtensions()) {
      const [name, hint] = ['Open in Phantom', 'Carry on in the wallet app'];
      return <Choice {...{ picture, name, hint }} href={link} onClick={announceHandOver} />;
    }
    const hasOthers = hasPractice || (user !== null && registered.length > 0);
    if (wantsPhantom || !hasOthers) return <PhantomMissing link={link} />;
    const onClick = (): void => setWantsPhantom(true);
    return <Choice picture={picture} name="Connect Phantom" hint={PAYS} onClick={onClick} />;
  }

  return (
    <Stack gap="2" _empty={{ display: 'none' }}>
      {hasPractice && choice('practice', 'Use a practice wallet', 'Free money, nothing to install')}
      {app}
      {phantom()}
      {registered
        .toSorted((a, b) => Number(b.name === 'Phantom') - Number(a.name === 'Phantom'))
        .map(({ name, icon }) => choice(`standard:${name}`, `Connect ${name}`, PAYS, icon))}
    </Stack>
  );
}
