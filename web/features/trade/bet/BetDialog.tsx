import { Skeleton } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { isGame } from '#shared/markets/sports';
import { hasStatus } from '../../../data/api/client.ts';
import { closeDialog, type BetDialog as BetRequest } from '../../../data/dialogs.ts';
import { useMarket } from '../../../data/queries/markets.ts';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { BET_TITLE, BetSheet } from './BetSheet.tsx';
import { GameBet } from './GameBet.tsx';

export function BetDialog(props: { open: boolean; request: BetRequest }): ReactNode {
  const { data: market, error, refetch } = useMarket(props.request.marketId);
  const isKnown = market?.outcomes.some(({ id }) => id === props.request.outcomeId);
  const Bet = market && isGame(market) ? GameBet : BetSheet;
  if (market && isKnown) return <Bet {...props} market={market} />;

  function body(): ReactNode {
    if (market || hasStatus(error, 404)) return <EmptyState title="Market not found" />;
    return error ? <LoadFailed error={error} onRetry={refetch} /> : <Skeleton h="80" />;
  }
  return (
    <Sheet open={props.open} onClose={closeDialog} title={BET_TITLE}>
      {body()}
    </Sheet>
  );
}
