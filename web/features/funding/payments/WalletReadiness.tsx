import { Stack, Text } from '@chakra-ui/react';
import { CreditCard, QrCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { fromDecimal, type Micros } from '#shared/money';
import type { UserView } from '#shared/views';
import { useWalletBalance } from '../../../chain/balance.ts';
import { useConnected } from '../../../chain/connection.ts';
import type { LoadedTarget } from '../../../chain/depositAddress.ts';
import { usePendingPayment } from '../../../chain/payments.ts';
import { NOT_CONNECTED } from '../../../chain/wallet.ts';
import { openDialog, type DepositRequest } from '../../../data/dialogs.ts';
import { useSite } from '../../../data/queries/site.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import {
  Choice,
  ChoiceIcon,
  FaucetButton,
  formatExactUsdc,
  ProofPrompt,
  WalletChoices,
} from '../../wallet/index.ts';
import { DepositsPaused } from './DepositsPaused.tsx';
import { insufficientBalance } from './results.ts';

function OtherWays({ request }: { request: DepositRequest }): ReactNode {
  const hasCard = Boolean(useSite().data?.onRamp);
  const deposit = (): void => openDialog({ ...request, method: hasCard ? 'card' : 'address' });
  return (
    <Choice
      picture={<ChoiceIcon icon={hasCard ? CreditCard : QrCode} />}
      name={hasCard ? 'Pay by card or from an exchange' : 'Pay from an exchange'}
      hint="Add cash, then finish this bet"
      onClick={deposit}
    />
  );
}

function Shortfall(props: { address: string; needed: Micros; available: Micros }): ReactNode {
  const site = useSite().data;
  const { title, description } = insufficientBalance(props.needed, props.available);
  const action =
    site?.cluster === 'localnet' ? (
      <FaucetButton address={props.address} />
    ) : (
      site?.onRampUrl && (
        <LinkButton to={site.onRampUrl} size="sm">
          Buy USDC
        </LinkButton>
      )
    );
  return (
    <Notice status="warning" title={title} action={action}>
      {description}
    </Notice>
  );
}

interface WalletReadinessProps {
  user: UserView;
  amount: Micros;
  deposit: LoadedTarget;
  /** Where Phantom's phone app should open. */
  path?: string;
  /** Offered as the way to pay with no wallet. */
  alternative?: DepositRequest;
}

/** Whatever stands between the trader and a transfer of this amount, with the way past it. */
export function WalletReadiness(props: WalletReadinessProps): ReactNode {
  const { user, amount, deposit, path, alternative } = props;
  const connected = useConnected();
  const { usdc } = useWalletBalance();
  const pending = usePendingPayment();

  if (pending) {
    return (
      <Notice status="info" title="A transfer is pending">
        Your {formatExactUsdc(fromDecimal(pending.amount))} is still being confirmed. Do not pay
        again: a message will say how it ended.
      </Notice>
    );
  }
  if (deposit.isPaused) return <DepositsPaused onRetry={deposit.reload} />;
  const otherWays = alternative && <OtherWays request={alternative} />;
  if (!connected) {
    return (
      <Stack gap="2">
        <Text textStyle="label">{NOT_CONNECTED}</Text>
        <WalletChoices path={path} />
        {otherWays}
      </Stack>
    );
  }
  return (
    <>
      {usdc !== null && usdc < amount && (
        <>
          <Shortfall address={connected.address} needed={amount} available={usdc} />
          {otherWays}
        </>
      )}
      <ProofPrompt quiet user={user} connected={connected} />
    </>
  );
}
