import { chakra, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { formatCoinPrice } from '#shared/markets/coins';
import { isPriceMarket } from '#shared/markets/price-markets';
import type { MarketView, PriceTermsView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { priceTermsQuery } from '../../data/queries/prices.ts';

type Source = PriceTermsView['sources'][number];

const CELLS = {
  '& :is(th, td)': { py: '1.5', ps: '2', textAlign: 'end' },
  '& tr > :first-of-type:is(th)': { ps: '0', textAlign: 'start' },
  '& thead th': { textStyle: 'label' },
  '& tbody tr': { borderTopWidth: '1px' },
};

function figureOf(reading: Source['end']): ReactNode {
  if (reading && 'price' in reading) return formatCoinPrice(reading.price);
  return <Span color="fg.muted">{reading ? 'No price' : 'Not read yet'}</Span>;
}

function gapsIn({ name, start, end }: Source): string[] {
  const why = [start, end].flatMap((read) => (read && 'missing' in read ? read.missing : []));
  return [...new Set(why)].map((reason) => `${name} has no price: ${reason}.`);
}

/** What each source gave, and what that alone would decide. */
export function SourceFigures({ terms }: { terms: PriceTermsView }): ReactNode {
  const { sources, threshold, needsOperator } = terms;
  const results = new Set(sources.flatMap(({ result }) => result ?? []));
  const notes = [
    ...sources.flatMap(gapsIn),
    ...(results.size > 1 ? ['The sources disagree.'] : []),
    ...(needsOperator ? ['An operator decides.'] : []),
  ];
  return (
    <Stack gap="1">
      <chakra.table
        aria-label="The sources' figures"
        w="full"
        textStyle={{ base: 'xs', sm: 'sm' }}
        css={CELLS}
      >
        <thead>
          <tr>
            <th>Source</th>
            <th>To beat</th>
            <th>Final</th>
            <th>Result</th>
          </tr>
        </thead>
        <tbody>
          {sources.map(({ name, start, end, result }) => (
            <tr key={name}>
              <chakra.th scope="row" fontWeight="medium">
                {name}
              </chakra.th>
              <td>{threshold === null ? figureOf(start) : formatCoinPrice(threshold)}</td>
              <td>{figureOf(end)}</td>
              <chakra.td fontWeight="semibold">{result ?? '–'}</chakra.td>
            </tr>
          ))}
        </tbody>
      </chakra.table>
      {notes.length > 0 && (
        <Text textStyle="sm" color="warning.fg" fontVariantNumeric="normal">
          {notes.join(' ')}
        </Text>
      )}
    </Stack>
  );
}

/** For an operator who is to rule. It draws nothing for any other kind of market. */
export function PriceEvidence({ market }: { market: MarketView }): ReactNode {
  const enabled = isPriceMarket(market);
  const terms = useData(priceTermsQuery, { marketId: market.id }, { enabled }).data;
  return terms && <SourceFigures terms={terms} />;
}
