import { Box, Button, Span } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import { useMarkets } from '../../../data/queries/markets.ts';
import { useDebounced } from '../../../data/util/useDebounced.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { SearchField } from '../../../ui/forms/SearchField.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { Prose } from '../../../ui/text/Prose.tsx';
import type { RewardedMarket } from './sheets.tsx';

const TYPING_PAUSE_MS = 250;
const RESULTS = 8;

interface MarketSearchProps {
  except: RewardedMarket[];
  onChoose: (market: RewardedMarket) => void;
}

function Results({ q, except, onChoose }: MarketSearchProps & { q: string }): ReactNode {
  const found = useMarkets({ search: q, status: 'active', limit: RESULTS });
  return (
    <Loaded query={found} what="markets" rows={1}>
      {(markets) => {
        const others = markets.filter(({ id }) => !except.some(({ marketId }) => marketId === id));
        if (others.length === 0) return <Prose>No other market that trades matches.</Prose>;
        return (
          <Rows aria-label="Markets found">
            {others.map(({ id: marketId, title }) => (
              <Row key={marketId} name={<Span overflowWrap="anywhere">{title}</Span>}>
                <Button
                  size="sm"
                  aria-label={`Add a reward: ${title}`}
                  onClick={() => onChoose({ marketId, title, dailyReward: '0' })}
                >
                  Add
                </Button>
              </Row>
            ))}
          </Rows>
        );
      }}
    </Loaded>
  );
}

/** Finds a market that trades and has no reward yet. */
export function MarketSearch(props: MarketSearchProps): ReactNode {
  const [typed, setTyped] = useState('');
  const q = useDebounced(typed.trim(), TYPING_PAUSE_MS);
  return (
    <>
      <SearchField
        label="Find a market to reward"
        value={typed}
        limit={MAX_LENGTH.search}
        onChange={setTyped}
      />
      {q && (
        <Box mt="3">
          <Results q={q} {...props} />
        </Box>
      )}
    </>
  );
}
