import { Flex, Grid, Heading, Span } from '@chakra-ui/react';
import { memo, type ReactNode } from 'react';
import { useIsPaused } from '../../../data/queries/pause.ts';
import type { Game } from '../../../data/queries/sports.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { useHasPassed } from '../../../ui/hooks/useHasPassed.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { ChanceBar, DemoBadge, GameState, TeamMark } from '../../../ui/market/gameParts.tsx';
import { hasDraw, picksOf, teamsOf, type Team } from '../../../ui/market/teams.ts';
import { marketPath } from '../../../ui/paths.ts';
import { formatCents, formatCompactDollars, formatPlainCents } from '../../../ui/text/format.ts';
import { BetButton } from '../cards/BetButton.tsx';

const THREE_ABREAST = { fontSize: 'xs', gap: '1' };

function TeamRow({ team, isVisited }: { team: Team; isVisited: boolean }): ReactNode {
  const { name, record, score, hasLost } = team;
  return (
    <Flex as="span" align="center" gap="2.5" color={hasLost ? 'fg.muted' : 'fg'}>
      <TeamMark team={team} />
      <Span flex="1" minW="0" fontVariantNumeric="normal">
        <Span display="block" truncate>
          {isVisited && (
            <Span color="fg.muted" fontWeight="normal">
              @{' '}
            </Span>
          )}
          {name}
        </Span>{' '}
        <Span display="block" textStyle="xs" color="fg.muted" fontWeight="normal">
          {record}
        </Span>
      </Span>{' '}
      <Span textStyle="xl" fontWeight="bold" fontVariantNumeric="tabular-nums">
        {score}
      </Span>{' '}
    </Flex>
  );
}

/** Memoised, so that a price tick draws its own card again and not the whole list. */
export const GameCard = memo(function GameCard({ game }: { game: Game }): ReactNode {
  const { market, status } = game;
  const teams = teamsOf(game);
  const hasKickedOff = useHasPassed(market.endDate);
  const isToCome = status === 'scheduled' && market.status === 'active' && !hasKickedOff;
  const isOpen = !useIsPaused(market) && isToCome;
  const whyClosed = status === 'live' ? 'Game in progress' : 'Betting closed';
  const whyNot = isToCome ? 'Trading is paused' : whyClosed;

  return (
    <Panel as="article" interactive display="grid" gap="3" py="3" scrollSnapAlign="start">
      <Flex align="center" justify="space-between" gap="2" h="5" textStyle="xs" color="fg.muted">
        <GameState game={game} />
        <DemoBadge game={game} />
      </Flex>
      <Heading as="h3" size="sm" minW="0">
        {/* The link covers the card. The buttons come later in the page, so they lie above it. */}
        <AppLink
          to={marketPath(market)}
          title={market.title}
          display="grid"
          gridTemplateColumns="minmax(0, 1fr)"
          gap="2"
          _hover={{ textDecoration: 'none' }}
          _after={{ content: '""', position: 'absolute', inset: '0', borderRadius: 'panel' }}
          _focusVisible={{
            outline: 'none',
            _after: { outline: '2px solid {colors.border.focus}' },
          }}
        >
          {teams.map((team) => (
            <TeamRow
              key={team.side}
              team={team}
              isVisited={team.side === 'home' && !hasDraw(game)}
            />
          ))}
        </AppLink>
      </Heading>
      <ChanceBar game={game} my="-1" />
      <Grid autoFlow="column" autoColumns="minmax(0, 1fr)" gap={hasDraw(game) ? '1.5' : '2'}>
        {picksOf(game).map(({ abbr, outcome }) => (
          <BetButton
            key={outcome.id}
            market={market}
            outcome={outcome}
            label={abbr}
            price={
              outcome.payout ? formatPlainCents(outcome.payout) : formatCents(outcome.probability)
            }
            colorPalette={isOpen ? 'brand' : 'gray'}
            disabled={!isOpen}
            {...(hasDraw(game) && THREE_ABREAST)}
          />
        ))}
      </Grid>
      <Flex justify="space-between" gap="2" textStyle="xs" color="fg.muted">
        <Span>{formatCompactDollars(market.volume)} Vol.</Span>
        {!isOpen && <Span fontWeight="medium">{whyNot}</Span>}
      </Flex>
    </Panel>
  );
});
