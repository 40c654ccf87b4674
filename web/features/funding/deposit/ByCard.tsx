import { Button, Stack, Text } from '@chakra-ui/react';
import { CreditCard, ExternalLink, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_PURCHASE, MIN_PURCHASE } from '#shared/limits';
import { CENT, toDecimal, type Micros } from '#shared/money';
import type { OwnLimitsView, SiteView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { personalAddressQuery, usePurchase } from '../../../data/queries/funding.ts';
import { useSite } from '../../../data/queries/site.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { describeFailure, explainError } from '../../../ui/feedback/explainError.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { readAmount } from '../../../ui/forms/amount.ts';
import { Form } from '../../../ui/forms/Form.tsx';
import { formatShortDollars } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { RestrictionNotice, restrictionOn } from '../limits.tsx';
import { DepositAmount, type TypedDeposit } from './DepositAmount.tsx';
import { Watching } from './Watching.tsx';

function purchaseProblem(amount: Micros): string | undefined {
  if (amount % CENT !== 0n) return 'Amount must be in whole cents';
  if (amount >= MIN_PURCHASE && amount <= MAX_PURCHASE) return undefined;
  return `Amount must be from ${formatShortDollars(MIN_PURCHASE)} to ${formatShortDollars(MAX_PURCHASE)}`;
}

/** The link is always shown, since a browser may block a tab that opens after an answer. */
function AtMoonPay({ url, onBack }: { url: string; onBack: () => void }): ReactNode {
  return (
    <Stack gap="3">
      <Prose>
        Finish paying at MoonPay. A card can take some minutes, and a bank transfer some days.
      </Prose>
      <LinkButton to={url} size="lg">
        <ExternalLink /> Open MoonPay
      </LinkButton>
      <Button variant="outline" onClick={onBack}>
        Change the amount
      </Button>
      <Watching />
    </Stack>
  );
}

interface CheckoutProps extends TypedDeposit {
  limits: OwnLimitsView;
  provider: NonNullable<SiteView['onRamp']>;
}

function Checkout({ limits, provider, ...field }: CheckoutProps): ReactNode {
  const { mutate, reset, data: url, isPending, isSuccess, error } = usePurchase(provider);
  const isPractice = provider === 'practice';
  const isSandbox = useSite().data?.cluster !== 'mainnet-beta';
  useData(personalAddressQuery, undefined, { enabled: isSuccess });

  const { value: amount, error: unreadable } = readAmount(field.typed);
  const problem = amount === undefined ? unreadable : purchaseProblem(amount);
  const restriction = restrictionOn(amount ?? 0n, limits);
  const isBusy = isPending || isSuccess;
  const isReady = amount !== undefined && !problem && !restriction && !isBusy;
  const price = amount && !problem ? formatShortDollars(amount) : '';

  function submit(): void {
    if (!isReady) return;
    mutate(toDecimal(amount), { onSuccess: (page) => page && open(page, '_blank', 'noreferrer') });
  }

  if (url) return <AtMoonPay url={url} onBack={reset} />;
  return (
    <Form gap="3" onSubmit={submit}>
      {isPractice && (
        <Notice status="info" icon={FlaskConical} title="Practice checkout">
          This stands in for a card provider. Nothing is charged, and the USDC is practice money.
        </Notice>
      )}
      {!isPractice && isSandbox && (
        <Notice status="info" icon={FlaskConical} title="MoonPay's sandbox">
          Nothing is charged, and no USDC arrives.
        </Notice>
      )}
      <DepositAmount {...field} error={problem} isBusy={isBusy} />
      {restriction && <RestrictionNotice {...restriction} />}
      {error && (
        <Notice status="error" title={describeFailure('Unable to buy USDC', error).title}>
          {explainError(error)}
        </Notice>
      )}
      <Button
        type="submit"
        size="lg"
        disabled={!isReady}
        loading={isBusy}
        loadingText={isPractice ? 'Waiting for the USDC...' : 'Opening MoonPay...'}
      >
        <CreditCard /> {isPractice ? `Pay ${price} by practice card` : 'Continue to MoonPay'}
      </Button>
      {!isPractice && (
        <Text textStyle="xs" color="fg.muted" textAlign="center" fontVariantNumeric="normal">
          MoonPay takes its fee out of this amount, has a minimum, and may ask for your ID.
        </Text>
      )}
    </Form>
  );
}

interface ByCardProps extends Omit<CheckoutProps, 'provider'> {
  onShowAddress: () => void;
}

/** A provider that pays the account's address, or the host's link to one that must be told it. */
export function ByCard({ onShowAddress, ...checkout }: ByCardProps): ReactNode {
  const { onRamp, onRampUrl } = useSite().data ?? {};
  return (
    <Stack gap="3">
      {onRamp ? (
        <Checkout provider={onRamp} {...checkout} />
      ) : (
        <>
          <Prose>
            Buy USDC on Solana from another site, and have it sent to your deposit address.
          </Prose>
          <Button variant="outline" onClick={onShowAddress}>
            Show my deposit address
          </Button>
        </>
      )}
      {onRampUrl && (
        <LinkButton to={onRampUrl} variant={onRamp ? 'outline' : 'solid'}>
          <ExternalLink /> Buy USDC {onRamp ? 'elsewhere' : 'by card or bank'}
        </LinkButton>
      )}
    </Stack>
  );
}
