import { IconButton, type IconButtonProps } from '@chakra-ui/react';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWalletBalance } from '../../chain/balance.ts';
import { explainError } from '../../ui/feedback/explainError.ts';
import { toast } from '../../ui/feedback/toast.ts';

export function RefreshBalance(props: IconButtonProps): ReactNode {
  const { isFetching, refetch } = useWalletBalance();

  async function refresh(): Promise<void> {
    const { error } = await refetch();
    if (error) toast.error({ title: 'Refresh failed', description: explainError(error) });
  }

  return (
    <IconButton
      size="sm"
      variant="ghost"
      color="fg.muted"
      aria-label="Refresh balance"
      _icon={{ boxSize: '3.5', animation: isFetching ? 'spin' : undefined }}
      onClick={() => void refresh()}
      {...props}
    >
      <RotateCw />
    </IconButton>
  );
}
