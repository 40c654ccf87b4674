import { Badge, Box, Flex, Span, type FlexProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { GameView, MarketView } from '#shared/views';
import { formatGameTime } from '../text/format.ts';
import { picksOf, TEAM_COLOR, teamStyle, type TeamLook } from './teams.ts';

const STATE_NAMES = { final: 'Final', postponed: 'Postponed', cancelled: 'Cancelled' };

/** The kick-off time, or how far the game has got. */
export function GameState({ game }: { game: GameView }): ReactNode {
  const { status, period, detail, gameNumber, gameTime, timeKnown } = game;
  if (status === 'scheduled') {
    return (
      <time dateTime={gameTime}>
        {timeKnown ? formatGameTime(gameTime) : 'Time to come'}
        {gameNumber && ` · Game ${gameNumber}`}
      </time>
    );
  }
  if (status !== 'live') {
    const parts = status === 'postponed' && detail ? [detail] : [STATE_NAMES[status], detail];
    return (
      <Span fontWeight="semibold" truncate>
        {parts.filter(Boolean).join(' · ')}
      </Span>
    );
  }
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

/** The crest lies over the team's letters, which show until it loads, or if it never does. */
export function TeamMark({ team, ...rest }: FlexProps & { team: TeamLook }): ReactNode {
  const crest = team.crestUrl ? { '--crest': `url("${team.crestUrl}")` } : undefined;
  return (
    <Flex
      as="span"
      aria-hidden
      position="relative"
      align="center"
      justify="center"
      flexShrink="0"
      boxSize="10"
      // A border radius would leave a fringe of the colour around the crest.
      clipPath="inset(0 round 22%)"
      style={{ ...teamStyle(team), ...crest }}
      bg={team.colors ? TEAM_COLOR : 'bg.muted'}
      color={team.colors ? 'bg.panel' : 'fg'}
      fontSize={team.abbr.length > 3 ? '0.625rem' : 'xs'}
      fontWeight="bold"
      _after={{
        content: '""',
        position: 'absolute',
        inset: '0',
        bgImage: 'var(--crest, none)',
        bgSize: 'cover',
      }}
      {...rest}
    >
      {team.abbr}
    </Flex>
  );
}

/** The chances in the teams' colours. It repeats figures that stand beside it. */
export function ChanceBar({
  game,
  ...rest
}: FlexProps & { game: GameView & { market: MarketView } }): ReactNode {
  return (
    <Flex aria-hidden gap="0.5" h="1" {...rest}>
      {picksOf(game).map((pick) => (
        <Box
          key={pick.outcome.id}
          borderRadius="full"
          bg={TEAM_COLOR}
          opacity={pick.colors ? undefined : 0.4}
          style={{
            ...teamStyle(pick),
            flexGrow: Number(pick.outcome.payout ?? pick.outcome.probability) * 100,
          }}
        />
      ))}
    </Flex>
  );
}
