import { Box, Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { byProbability, outcomePrice } from '#shared/markets/outcomes';
import { POSITIONS } from '#shared/markets/trading';
import type { MarketView } from '#shared/views';
import { SLIM } from '../../../ui/buttons/slim.ts';
import { formatPercent } from '../../../ui/text/format.ts';
import { BetButton } from './BetButton.tsx';
import { Meter } from './Meter.tsx';

const SHOWN = 4;

export function OptionList({ market }: { market: MarketView }): ReactNode {
  const hidden = market.outcomes.length - SHOWN;
  return (
    <Box>
      <Flex as="ul" direction="column" gap={{ base: '2', md: '1' }}>
        {byProbability(market.outcomes)
          .slice(0, SHOWN)
          .map((outcome) => (
            <Flex as="li" key={outcome.id} align="center" gap="1">
              <Box flex="1" minW="0" me="1.5">
                <Text truncate textStyle="sm" fontVariantNumeric="normal">
                  {outcome.name}
                </Text>
                <Meter probability={outcome.probability} colorPalette="brand" h="3px" mt="0.5" />
              </Box>
              {POSITIONS.map((position) => (
                <BetButton
                  key={position}
                  market={market}
                  outcome={outcome}
                  position={position}
                  label={position === 'yes' ? 'Yes' : 'No'}
                  price={formatPercent(outcomePrice(outcome, position))}
                  colorPalette={position}
                  size="xs"
                  {...SLIM}
                  w={{ base: '4.75rem', md: '4.25rem' }}
                  gap="1"
                  px="0"
                />
              ))}
            </Flex>
          ))}
      </Flex>
      {hidden > 0 && (
        <Text mt="1.5" textStyle="label">
          +{hidden} more options
        </Text>
      )}
    </Box>
  );
}
