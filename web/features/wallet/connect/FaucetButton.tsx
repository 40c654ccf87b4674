import { Button, type ButtonProps } from '@chakra-ui/react';
import { Droplets } from 'lucide-react';
import type { ReactNode } from 'react';
import { DEFAULT_FAUCET_AMOUNT } from '#shared/limits';
import { useFaucet } from '../../../chain/balance.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { formatShortDollars } from '../../../ui/text/format.ts';

/** For the local chain only. */
export function FaucetButton({ address, ...rest }: ButtonProps & { address: string }): ReactNode {
  const { mutate, isPending } = useFaucet();
  const onError = (error: Error): void =>
    toast.error(describeFailure('The faucet gave nothing', error));
  return (
    <Button
      size="sm"
      loading={isPending}
      loadingText="Sending..."
      onClick={() => mutate(address, { onError })}
      {...rest}
    >
      <Droplets /> Get {formatShortDollars(DEFAULT_FAUCET_AMOUNT)} free
    </Button>
  );
}
