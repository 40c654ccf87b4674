import { Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useGame, type Game } from '../../data/queries/sports.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { ChanceBar, DemoBadge, GameState, TeamMark } from '../../ui/market/gameParts.tsx';
import { hasDraw, teamsOf, type Team } from '../../ui/market/teams.ts';
import { formatDateTime } from '../../ui/text/format.ts';

function Side({ team, isFirst }: { team: Team; isFirst: boolean }): ReactNode {
  const { side, name, record, score, hasLost } = team;
  return (
    <Stack align="center" gap="1" textAlign="center" color={hasLost ? 'fg.muted' : 'fg'}>
      <Flex align="center" gap="3" direction={isFirst ? 'row' : 'row-reverse'}>
        <TeamMark team={team} boxSize="12" />
        {score !== null && (
          <Span textStyle="4xl" lineHeight="2.5rem" fontWeight="bold">
            {score}
          </Span>
        )}
      </Flex>
      <Text textStyle="sm" fontWeight="semibold" fontVariantNumeric="normal">
        {name}
      </Text>
      <Text textStyle="xs" color="fg.muted" fontVariantNumeric="normal">
        {side === 'home' ? 'Home' : 'Away'}
        {record && ` · ${record}`}
      </Text>
    </Stack>
  );
}

function noteOn(game: Game): string | undefined {
  const { demo, voidAt, market, status, detail } = game;
  if (demo) return 'These teams are made up, and the score is simulated.';
  if (hasDraw(game) && status === 'final' && detail) {
    return 'This market goes by the score after 90 minutes. Extra time and penalties do not count.';
  }
  if (!voidAt || market.status !== 'closed') return undefined;
  return `Unless the game ${detail ? 'resumes' : 'starts'} by ${formatDateTime(voidAt)}, this market is void and shares pay their price by the last betting line.`;
}

export function Scoreboard({ marketId }: { marketId: string }): ReactNode {
  const game = useGame(marketId);
  if (!game) return null;
  const note = noteOn(game);
  const versus = hasDraw(game) ? 'vs' : '@';
  return (
    <Panel as="section" aria-label="Scoreboard" py="3">
      <Flex align="center" justify="center" gap="2" textStyle="xs" color="fg.muted">
        <Span>{game.sport}</Span>
        <Span aria-hidden>·</Span>
        <GameState game={game} />
        <DemoBadge game={game} />
      </Flex>
      <Grid
        aria-live="polite"
        position="relative"
        templateColumns="repeat(2, minmax(0, 1fr))"
        gap="6"
        maxW="md"
        mx="auto"
        mt="2"
      >
        {teamsOf(game).map((team, index) => (
          <Side key={team.side} team={team} isFirst={index === 0} />
        ))}
        <Span
          aria-hidden
          position="absolute"
          top="3"
          insetX="0"
          textAlign="center"
          color="fg.muted"
        >
          {game.homeScore === null ? versus : '–'}
        </Span>
      </Grid>
      <ChanceBar game={game} maxW="md" mx="auto" mt="3" />
      {note && (
        <Text mt="3" textStyle="xs" color="fg.muted" textAlign="center" fontVariantNumeric="normal">
          {note}
        </Text>
      )}
    </Panel>
  );
}
