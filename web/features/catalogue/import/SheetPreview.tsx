import { Badge, Box, Button, chakra, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Output } from '#shared/client/http';
import { fromDecimal } from '#shared/money';
import { api } from '../../../data/api/client.ts';
import { newRequestId } from '../../../data/api/requestId.ts';
import { refresh } from '../../../data/cache/refresh.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { categoriesQuery } from '../../../data/queries/markets.ts';
import { usePortfolio } from '../../../data/queries/portfolio.ts';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';
import { Figure } from '../../../ui/layout/Facts.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { formatBalance, formatCount, formatDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { UserText } from '../../../ui/text/UserText.tsx';
import { ActionButton, type Action } from '../../community/index.ts';
import type { ChosenSheet, Preview } from './preview.ts';

const OUTCOMES_SHOWN = 3;
const PROBLEMS_SHOWN = 100;
const MOMENT = {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
} as const;

type Market = Preview['markets'][number];

/** Finer than elsewhere, since a long shot's may have been raised. */
const PERCENT = new Intl.NumberFormat('en-US', { style: 'percent', maximumFractionDigits: 2 });

const oddsOf = (outcomes: Market['outcomes']): string =>
  outcomes
    .map(({ name, probability }) => `${name} ${PERCENT.format(Number(probability))}`)
    .join(' · ');

function MarketRow({ market, clock }: { market: Market; clock: Intl.DateTimeFormat }): ReactNode {
  const { row, title, category, tags, outcomes, isNew } = market;
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? outcomes : outcomes.slice(0, OUTCOMES_SHOWN);
  const more = outcomes.length - shown.length;
  return (
    <Box as="li" borderTopWidth="1px">
      <chakra.button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        display="flex"
        gap={{ base: '2', md: '3' }}
        w="full"
        py="3"
        textAlign="start"
        textStyle="sm"
        cursor="pointer"
      >
        <Span w="7" flexShrink="0" color="fg.muted">
          <Span srOnly>Row</Span> {row}
        </Span>
        <Span flex="1" minW="0" overflowWrap="anywhere" fontVariantNumeric="normal">
          <Span fontWeight="medium">{title}</Span>
          <Span display="block" mt="0.5" textStyle="xs" color="fg.muted">
            {category.name} · Ends {clock.format(new Date(market.endDate))}
            {tags.map((tag) => ` · #${tag}`)}
            <br />
            {oddsOf(shown)}
            {more > 0 && ` · ${more} more`}{' '}
            {market.oddsAdjusted && <Badge size="sm">Odds adjusted</Badge>}
          </Span>
        </Span>
        <Span fontWeight={isNew ? 'semibold' : undefined} color={isNew ? undefined : 'fg.muted'}>
          {isNew ? formatDollars(market.liquidity) : 'Imported'}
        </Span>
        <Span mt="0.5" alignSelf="start" color="fg.muted" rotate={isOpen ? '180deg' : undefined}>
          <ChevronDown size={16} />
        </Span>
      </chakra.button>
      {isOpen && (
        <Stack gap="2" ps={{ base: '9', md: '10' }} pb="3">
          <UserText fontSize="sm">{market.rules}</UserText>
          {market.description && (
            <UserText fontSize="sm" color="fg.muted">
              {market.description}
            </UserText>
          )}
        </Stack>
      )}
    </Box>
  );
}

function Problems({ problems }: Pick<Preview, 'problems'>): ReactNode {
  const more = problems.length - PROBLEMS_SHOWN;
  return (
    <Panel
      as="section"
      aria-label="Problems"
      title={plural(problems.length, 'problem')}
      borderColor="border.error"
    >
      <Prose role="alert">
        Nothing opens until they are mended. Change the file, and choose it again.
        {more > 0 && ` These are the first ${PROBLEMS_SHOWN}.`}
      </Prose>
      <Rows>
        {problems.slice(0, PROBLEMS_SHOWN).map(({ row, column, value, message }) => (
          <Row
            key={`${row} ${column}`}
            name={
              <Span overflowWrap="anywhere">
                <Span color="fg.error">
                  Row {row}, {column}:
                </Span>{' '}
                {value ? `“${value}”` : 'empty'}
              </Span>
            }
            detail={message}
          />
        ))}
      </Rows>
    </Panel>
  );
}

interface SheetPreviewProps {
  sheet: ChosenSheet;
  preview: Preview;
  onRetry: () => void;
  onOpened: (result: Output<'POST /api/operator/imports'>) => void;
}

function openAction({ sheet, preview, onOpened }: SheetPreviewProps, count: number): Action {
  const label = `Open ${plural(count, 'market')}`;
  return {
    label,
    title: label,
    subject: sheet.name,
    effect: `${formatDollars(preview.cost)} goes from your cash into their pools, and you can lose all of it. What is left returns as each market resolves.`,
    submitLabel: `Open for ${formatDollars(preview.cost)}`,
    done: 'Markets imported',
    suggestions: ['First markets', 'New markets'],
    async send(reason) {
      const input = { ...sheet.input, id: newRequestId(), reason };
      onOpened(await api.call('POST /api/operator/imports', input));
      refresh(categoriesQuery);
    },
  };
}

export function SheetPreview(props: SheetPreviewProps): ReactNode {
  const { sheet, preview, onRetry } = props;
  const { markets, problems, ignored, cost, refusal } = preview;
  const cash = usePortfolio().data?.cash;
  const fresh = markets.filter(({ isNew }) => isNew).length;
  const isShort = cash !== undefined && fromDecimal(cash) < fromDecimal(cost);
  const clock = new Intl.DateTimeFormat('en-US', { ...MOMENT, timeZone: sheet.input.timeZone });
  const ways = (
    <>
      {isShort && (
        <Button size="sm" onClick={() => openDialog({ kind: 'deposit' })}>
          Deposit
        </Button>
      )}
      <Retry onRetry={onRetry} />
    </>
  );
  return (
    <>
      {problems.length > 0 && <Problems problems={problems} />}
      {markets.length > 0 && (
        <Panel
          as="section"
          aria-label="Preview"
          title={<Span overflowWrap="anywhere">{sheet.name}</Span>}
        >
          <Stack gap="3">
            <Flex wrap="wrap" align="center" justify="space-between" gap="4">
              <Flex as="dl" wrap="wrap" columnGap="8" rowGap="3" textStyle="lg">
                <Figure label="New markets">{formatCount(fresh)}</Figure>
                <Figure label="Cost">{formatDollars(cost)}</Figure>
                {cash !== undefined && <Figure label="Your cash">{formatBalance(cash)}</Figure>}
              </Flex>
              {fresh > 0 && problems.length === 0 && !refusal && (
                <ActionButton
                  action={openAction(props, fresh)}
                  size="md"
                  variant="solid"
                  w={{ base: 'full', sm: 'auto' }}
                />
              )}
            </Flex>
            {refusal && (
              <Notice status="warning" action={ways}>
                {refusal}
              </Notice>
            )}
            {fresh < markets.length && (
              <Notice status="info">
                An earlier import opened {plural(markets.length - fresh, 'market')} with the same
                question and end date. This file leaves them as they are.
              </Notice>
            )}
            {ignored.length > 0 && (
              <Text textStyle="sm" color="warning.fg" overflowWrap="anywhere">
                Not read: {ignored.join('. ')}.
              </Text>
            )}
          </Stack>
          <Rows aria-label="Markets in the file">
            {markets.map((market) => (
              <MarketRow key={market.row} market={market} clock={clock} />
            ))}
          </Rows>
        </Panel>
      )}
    </>
  );
}
