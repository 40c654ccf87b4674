import { Box, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { AlertView } from '#shared/views';
import { useRemoveAlert } from '../../data/queries/alerts.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { CancelButton } from '../../ui/buttons/CancelButton.tsx';
import { OutcomeBadge } from '../../ui/market/OutcomeBadge.tsx';
import { marketPath } from '../../ui/paths.ts';
import { formatTickCents } from '../../ui/text/format.ts';

interface AlertListProps {
  alerts: AlertView[];
  /** For a list that spans markets. */
  namesMarkets?: boolean;
}

export function AlertList({ alerts, namesMarkets }: AlertListProps): ReactNode {
  const { mutateAsync: remove } = useRemoveAlert();
  return (
    <ul aria-label="Price alerts">
      {alerts.map(({ id, marketId, marketTitle, outcomeName, outcomeCount, direction, price }) => (
        <Flex as="li" key={id} align="center" gap="3" py="2" borderTopWidth="1px">
          <Box flex="1" minW="0">
            <Flex align="center" gap="1.5" textStyle="sm" fontWeight="medium">
              <OutcomeBadge outcome={{ name: outcomeName }} outcomeCount={outcomeCount} />
              <Span flexShrink="0">
                {direction === 'above' ? 'rises' : 'falls'} to {formatTickCents(price)}
              </Span>
            </Flex>
            {namesMarkets && (
              <AppLink
                to={marketPath({ id: marketId })}
                display="block"
                py="1"
                truncate
                fontSize="xs"
                textStyle="proportional"
                color="fg.muted"
              >
                {marketTitle}
              </AppLink>
            )}
          </Box>
          <CancelButton
            label={`Cancel alert at ${formatTickCents(price)}`}
            what="the alert"
            cancel={() => remove(id)}
          />
        </Flex>
      ))}
    </ul>
  );
}
