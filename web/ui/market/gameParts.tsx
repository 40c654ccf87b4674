import { Badge, Box, Flex, Span, type FlexProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { GameView } from '#shared/views';
import { formatGameTime } from '../text/format.ts';
import type { Team } from './teams.ts';

const STATE_NAMES = { final: 'Final', postponed: 'Postponed', cancelled: 'Cancelled' };

/** The kick-off time, or how far the game has got. */
export function GameState({ game }: { game: GameView }): ReactNode {
  const { status, period, gameTime, timeKnown } = game;
  if (status === 'scheduled') {
    return <time dateTime={gameTime}>{timeKnown ? formatGameTime(gameTime) : 'Time to come'}</time>;
  }
  if (status !== 'live') return <Span fontWeight="semibold">{STATE_NAMES[status]}</Span>;
  return (
    <Flex as="span" align="center" gap="1.5" color="no.fg" fontWeight="semibold">
      <Box as="span" boxSize="2" flexShrink="0" borderRadius="full" bg="no.solid" />
      Live{period && ` · ${period}`}
    </Flex>
  );
}

export function DemoBadge({ game }: { game: GameView }): ReactNode {
  if (!game.demo) return null;
  return (
    <Badge size="sm" colorPalette="warning" title="Made-up teams, and a simulated score">
      Demo
    </Badge>
  );
}

/** Stands where a logo would. The team's name is always beside it. */
export function TeamMark({ team, ...rest }: FlexProps & { team: Team }): ReactNode {
  return (
    <Flex
      as="span"
      aria-hidden
      align="center"
      justify="center"
      flexShrink="0"
      w="11"
      h="9"
      overflow="hidden"
      borderRadius="control"
      bg="bg.muted"
      color={team.hasLost ? 'fg.muted' : 'fg'}
      textStyle="xs"
      fontWeight="bold"
      {...rest}
    >
      {team.abbr}
    </Flex>
  );
}
