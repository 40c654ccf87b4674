import { Button, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ApiError } from '#shared/client/http';
import { CENT } from '#shared/money';
import { openDialog } from '../../data/dialogs.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { explainError } from '../../ui/feedback/explainError.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { Fact } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatBalance, formatDateTime, formatDollars } from '../../ui/text/format.ts';
import { useIsUploading } from '../images/index.ts';
import type { MarketForm } from './useMarketForm.ts';

function Failure({ error }: { error: Error }): ReactNode {
  if (!(error instanceof ApiError && error.code === 'id_reused')) {
    return <Notice status="error">{explainError(error)}</Notice>;
  }
  return (
    <Notice status="error">
      Your earlier try got through, without your latest changes. Look for the market in{' '}
      <AppLink to="/portfolio" variant="underline">
        your portfolio
      </AppLink>
      . Creating again opens a second one.
    </Notice>
  );
}

interface ReviewProps {
  form: Pick<MarketForm, 'shortfall' | 'cash' | 'isVisitor'> & {
    parsed: Pick<MarketForm['parsed'], 'liquidity' | 'end'>;
    request: Pick<MarketForm['request'], 'error' | 'isPending' | 'isSuccess'>;
  };
  onSubmit: () => void;
  /** How the market will be decided, if not by its creator. */
  note?: string;
}

const BY_CREATOR =
  'When trading stops, you propose the result with evidence, and holders accept or dispute it. The outcomes, odds and end date cannot be changed later.';

export function Review({ form, onSubmit, note = BY_CREATOR }: ReviewProps): ReactNode {
  const isUploading = useIsUploading();
  const { parsed, request, shortfall, cash = 0n } = form;
  const stake = parsed.liquidity ? formatDollars(parsed.liquidity) : 'Not set';
  return (
    <Panel as="section" aria-label="Review">
      <Stack gap="4">
        <Stack as="dl" gap="2" textStyle="sm">
          <Fact label="Trading stops">{parsed.end ? formatDateTime(parsed.end) : 'Not set'}</Fact>
          <Fact label="From your cash">{stake}</Fact>
          <Fact label="Most you can lose">{stake}</Fact>
        </Stack>
        {request.error && <Failure error={request.error} />}
        {shortfall > 0n ? (
          <Stack gap="2">
            <Text role="status" textStyle="sm" color="warning.fg">
              You have {formatBalance(cash)} of cash, so you need{' '}
              {formatBalance(shortfall + CENT - 1n)} more.
            </Text>
            <Button size="lg" onClick={() => openDialog({ kind: 'deposit' })}>
              Deposit
            </Button>
          </Stack>
        ) : (
          <Button
            size="lg"
            disabled={isUploading}
            loading={request.isPending || request.isSuccess}
            loadingText="Creating..."
            onClick={onSubmit}
          >
            {form.isVisitor ? 'Log in to create' : 'Create market'}
          </Button>
        )}
        <Text textStyle="xs" color="fg.muted">
          {note}
        </Text>
      </Stack>
    </Panel>
  );
}
