import { Skeleton } from '@chakra-ui/react';
import { useEffect, useState, type ReactNode } from 'react';
import { isOffline } from '../../../data/api/connection.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { rereadGame, useGame } from '../../../data/queries/sports.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { useHasPassed } from '../../../ui/hooks/useHasPassed.ts';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { BetSheet, GAME_TITLE, type BetSheetProps } from './BetSheet.tsx';

/** The bet dialog for a game's market, which also shuts at kick-off, before the server has said so. */
export function GameBet({ market, ...rest }: BetSheetProps): ReactNode {
  const game = useGame(market.id);
  const hasKickedOff = useHasPassed(market.endDate);
  const [wasSaved] = useState(game !== undefined);

  useEffect(() => {
    let isShown = true;
    rereadGame(market.id).catch(() => {
      // Offline, a saved game stays on show and the dialog says what it lacks.
      if (!isShown || (isOffline() && wasSaved)) return;
      toast.error({ title: 'Error', description: 'Failed to load game details for betting' });
      closeDialog();
    });
    return () => void (isShown = false);
  }, [market.id, wasSaved]);

  if (!game) {
    return (
      <Sheet open={rest.open} onClose={closeDialog} title={GAME_TITLE}>
        <Skeleton h="80" />
      </Sheet>
    );
  }
  const isClosed = hasKickedOff && market.status === 'active';
  return (
    <BetSheet {...rest} game={game} market={isClosed ? { ...market, status: 'closed' } : market} />
  );
}
