import { Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useGame, type Game } from '../../data/queries/sports.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { DemoBadge, GameState, TeamMark } from '../../ui/market/gameParts.tsx';
import { teamsOf, type Team } from '../../ui/market/teams.ts';
import { formatDateTime } from '../../ui/text/format.ts';

function Side({ team }: { team: Team }): ReactNode {
  const { side, name, record, score, hasLost } = team;
  return (
    <Stack align="center" gap="1" textAlign="center" color={hasLost ? 'fg.muted' : 'fg'}>
      {score === null ? (
        <TeamMark team={team} w="14" h="10" textStyle="sm" />
      ) : (
        <Span textStyle="4xl" lineHeight="2.5rem" fontWeight="bold">
          {score}
        </Span>
      )}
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

function noteOn({ demo, voidAt, market }: Game): string | undefined {
  if (demo) return 'These teams are made up, and the score is simulated.';
  if (!voidAt || market.status !== 'closed') return undefined;
  return `Unless the game starts by ${formatDateTime(voidAt)}, this market is void and shares pay their price by the last betting line.`;
}

export function Scoreboard({ marketId }: { marketId: string }): ReactNode {
  const game = useGame(marketId);
  if (!game) return null;
  const note = noteOn(game);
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
        {teamsOf(game).map((team) => (
          <Side key={team.side} team={team} />
        ))}
        <Span
          aria-hidden
          position="absolute"
          top="2"
          insetX="0"
          textAlign="center"
          color="fg.muted"
        >
          {game.homeScore === null ? '@' : '–'}
        </Span>
      </Grid>
      {note && (
        <Text mt="3" textStyle="xs" color="fg.muted" textAlign="center" fontVariantNumeric="normal">
          {note}
        </Text>
      )}
    </Panel>
  );
}
