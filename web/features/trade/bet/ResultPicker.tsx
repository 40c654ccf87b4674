import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Game } from '../../../data/queries/sports.ts';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { TeamMark } from '../../../ui/market/gameParts.tsx';
import { picksOf } from '../../../ui/market/teams.ts';
import { formatCents } from '../../../ui/text/format.ts';

interface ResultPickerProps {
  game: Game;
  outcomeId: string;
  onChange: (outcomeId: string) => void;
  disabled: boolean;
}

/** Chooses a team to back, or in soccer the draw. */
export function ResultPicker({
  game,
  outcomeId,
  onChange,
  disabled,
}: ResultPickerProps): ReactNode {
  const picks = picksOf(game);
  return (
    <Segmented
      label="Outcome"
      size="md"
      display="grid"
      gridTemplateColumns={`repeat(${picks.length}, minmax(0, 1fr))`}
      css={{ '& label': { h: '12', px: '1', fontSize: picks.length > 2 ? 'sm' : 'md' } }}
      value={outcomeId}
      onChange={onChange}
      options={picks.map(({ outcome, ...team }) => ({
        value: outcome.id,
        disabled,
        colorPalette: 'brand',
        label: (
          <>
            {team.crestUrl && <TeamMark team={{ ...team, abbr: '' }} boxSize="5" />}
            <Span truncate>{team.abbr}</Span> {formatCents(outcome.probability)}
          </>
        ),
      }))}
    />
  );
}
