import { Box, Button, Flex, Span, Spinner, Stack, type ButtonProps } from '@chakra-ui/react';
import { ChevronRight, FlaskConical, Ghost, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import type { UserView } from '#shared/views';
import { connectWallet, useConnection } from '../../../chain/connection.ts';
import { findPhantom } from '../../../chain/phantom.ts';
import { browseLink, lacksExtensions } from '../../../chain/phantomLink.ts';
import { causeOf, isUserRejection } from '../../../chain/transferErrors.ts';
import type { WalletKind } from '../../../chain/wallet.ts';
import { useSite } from '../../../data/queries/site.ts';
import { useUser } from '../../../data/session/session.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { PhantomMissing } from './PhantomMissing.tsx';
import { isProven, prove } from './proof.ts';

const WALLET_ICONS: Record<WalletKind, LucideIcon> = {
  phantom: Ghost,
  practice: FlaskConical,
};

const CHOICE: ButtonProps = {
  variant: 'outline',
  w: 'full',
  h: 'auto',
  p: '2.5',
  gap: '3',
  borderRadius: 'panel',
  whiteSpace: 'normal',
  textAlign: 'start',
};

export function WalletIcon({ kind }: { kind: WalletKind }): ReactNode {
  const Icon = WALLET_ICONS[kind];
  return (
    <Flex as="span" p="2.5" borderRadius="control" bg="brand.subtle" color="brand.fg" fontSize="md">
      <Icon size="1.2em" />
    </Flex>
  );
}

function Choice(props: { kind: WalletKind; name: string; hint: string }): ReactNode {
  const connection = useConnection();
  const isAsking = connection.status === 'connecting' && connection.kind === props.kind;
  return (
    <>
      <WalletIcon kind={props.kind} />
      <Box as="span" flex="1" color="fg" fontVariantNumeric="normal">
        {props.name}{' '}
        <Span display="block" textStyle="xs" fontWeight="normal" color="fg.muted">
          {isAsking ? 'Connecting...' : props.hint}
        </Span>
      </Box>
      {isAsking ? <Spinner size="sm" /> : <ChevronRight />}
    </>
  );
}

async function connect(kind: WalletKind, user: UserView): Promise<void> {
  // An earlier failure would otherwise stay on show beside a wallet that has now connected.
  toast.dismiss();
  try {
    const connected = await connectWallet(kind, user.id);
    if (!connected || isProven(user, connected.address)) return;
    // Phantom shows a dialog for it, so someone who has once said no is not asked again.
    const isKnown = user.wallets.some(({ address }) => address === connected.address);
    if (kind === 'practice' || !isKnown) await prove(user, connected);
  } catch (error) {
    const cause = isUserRejection(error) ? '' : ` ${causeOf(error)}`;
    const description = `Failed to connect wallet. Please try again.${cause}`;
    toast.error({ title: 'Connection failed', description });
  }
}

/**
 * The ways to a wallet on this device. `path` is where Phantom's phone app should open, by default
 * this page. A visitor is offered only that.
 */
export function WalletChoices({ path }: { path?: string }): ReactNode {
  const user = useUser();
  const { pathname, search } = useLocation();
  const offersPractice = useSite().data?.cluster === 'localnet' && user !== null;
  const isBusy = useConnection().status === 'connecting';
  const [wantsPhantom, setWantsPhantom] = useState(false);
  const link = browseLink(path ?? pathname + search);

  function choose(kind: WalletKind): void {
    if (kind === 'phantom' && !findPhantom()) setWantsPhantom(true);
    else if (user && !isBusy) void connect(kind, user);
  }

  function phantom(): ReactNode {
    const isMissing = !findPhantom();
    if (isMissing && lacksExtensions()) {
      return (
        <Button {...CHOICE} asChild>
          <a href={link}>
            <Choice kind="phantom" name="Open in Phantom" hint="Carry on in the wallet app" />
          </a>
        </Button>
      );
    }
    if (isMissing && (wantsPhantom || !offersPractice)) return <PhantomMissing link={link} />;
    if (!user) return null;
    return (
      <Button {...CHOICE} onClick={() => choose('phantom')}>
        <Choice kind="phantom" name="Connect Phantom" hint="Pay with USDC on Solana" />
      </Button>
    );
  }

  return (
    <Stack gap="2" _empty={{ display: 'none' }}>
      {offersPractice && (
        <Button {...CHOICE} onClick={() => choose('practice')}>
          <Choice
            kind="practice"
            name="Use a practice wallet"
            hint="Free money, nothing to install"
          />
        </Button>
      )}
      {phantom()}
    </Stack>
  );
}
