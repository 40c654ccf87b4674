import { Button, chakra, Flex, NativeSelect, Stack, Text, Textarea } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useId, useState, type ReactNode, type SyntheticEvent } from 'react';
import type { Input } from '#shared/client';
import { MAX_LENGTH } from '#shared/limits';
import { ONE, toDecimal } from '#shared/money';
import type { MarketView } from '#shared/views';
import { api } from '../../data/api.ts';
import { refreshAfterTrade } from '../../data/refresh.ts';
import { explainError } from '../../ui/explainError.ts';
import { FormField } from '../../ui/FormField.tsx';
import { outcomeLabel } from '../../ui/outcomes.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { Sheet } from '../../ui/Sheet.tsx';
import { toast } from '../../ui/toast.ts';
import { listedOutcomes } from '../ticket/index.ts';
import { Payouts } from './Payouts.tsx';

type Ruling = Omit<Input<'POST /api/markets/:marketId/resolution'>, 'marketId' | 'evidence'>;

const KINDS = [
  { value: 'winner', label: 'Winner' },
  { value: 'split', label: 'Even split' },
  { value: 'void', label: 'Void' },
] as const;

/** The millionths that do not divide go to the first outcomes, so that the sum is exactly $1. */
function evenSplit(ids: string[]): Record<string, string> {
  const count = BigInt(ids.length);
  const share = (index: number): bigint => ONE / count + (index < ONE % count ? 1n : 0n);
  return Object.fromEntries(ids.map((id, index) => [id, toDecimal(share(index))]));
}

export function ResolveDialog({
  market,
  onClose,
}: {
  market: MarketView;
  onClose: () => void;
}): ReactNode {
  const outcomes = listedOutcomes(market).map((outcome) => ({
    id: outcome.id,
    name: outcomeLabel(outcome, 'yes', market.outcomes.length),
  }));
  const [kind, setKind] = useState<(typeof KINDS)[number]['value']>('winner');
  const [winner, setWinner] = useState('');
  const [tied, setTied] = useState(outcomes.length === 2 ? outcomes.map(({ id }) => id) : []);
  const [evidence, setEvidence] = useState('');
  const [wasTried, setTried] = useState(false);
  const formId = useId();

  const { mutate, isPending } = useMutation({
    mutationFn: (ruling: Ruling) =>
      api.call('POST /api/markets/:marketId/resolution', {
        marketId: market.id,
        evidence,
        ...ruling,
      }),
    onSuccess() {
      toast.success({ title: 'Market resolved', description: 'Its holders are being paid.' });
      onClose();
    },
    onError: (error) =>
      toast.error({ title: 'Unable to resolve the market', description: explainError(error) }),
    onSettled: () => refreshAfterTrade(market.id),
  });

  const ruling: Ruling | undefined = {
    winner: winner ? { outcome: winner } : undefined,
    split: tied.length > 1 ? { payouts: evenSplit(tied) } : undefined,
    void: { void: true },
  }[kind];

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setTried(true);
    if (ruling && evidence.trim()) mutate(ruling);
  }

  return (
    <Sheet
      open
      onClose={onClose}
      title="Resolve market"
      description="This ends trading and pays the holders. It cannot be undone."
      dismissible={!isPending}
      footer={
        <Button type="submit" form={formId} size="lg" w="full" loading={isPending}>
          Resolve and pay out
        </Button>
      }
    >
      <chakra.form id={formId} display="grid" gridTemplateColumns="100%" gap="4" onSubmit={submit}>
        <Segmented label="Kind of result" options={KINDS} value={kind} onChange={setKind} />
        {kind === 'winner' && (
          <FormField
            label="Winning outcome"
            error={wasTried && !ruling ? 'Choose the winner' : undefined}
          >
            <NativeSelect.Root>
              <NativeSelect.Field
                placeholder="Choose an outcome"
                value={winner}
                onChange={({ target }) => setWinner(target.value)}
              >
                {outcomes.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </NativeSelect.Field>
              <NativeSelect.Indicator />
            </NativeSelect.Root>
          </FormField>
        )}
        {kind === 'split' && (
          <Stack as="fieldset" gap="0" minW="0">
            <Text as="legend" fontWeight="medium">
              Outcomes that share the $1.00
            </Text>
            {outcomes.map(({ id, name }) => (
              <Flex as="label" key={id} align="center" gap="2.5" minH="9" overflowWrap="anywhere">
                <chakra.input
                  type="checkbox"
                  boxSize="4"
                  flexShrink="0"
                  accentColor="brand.solid"
                  checked={tied.includes(id)}
                  onChange={({ target }) =>
                    setTied(target.checked ? [...tied, id] : tied.filter((each) => each !== id))
                  }
                />
                {name}
              </Flex>
            ))}
            {wasTried && !ruling && (
              <Text role="alert" textStyle="xs" color="fg.error">
                Choose at least two outcomes
              </Text>
            )}
          </Stack>
        )}
        {kind === 'void' && (
          <Stack gap="2">
            <Text>Each share pays its outcome&apos;s opening price:</Text>
            <Payouts market={market} field="openingProbability" />
          </Stack>
        )}
        <FormField
          label="Evidence"
          helper="Shown to everyone on this page."
          error={wasTried && !evidence.trim() ? 'Evidence is required' : undefined}
        >
          <Textarea
            maxLength={MAX_LENGTH.evidence}
            value={evidence}
            onChange={({ target }) => setEvidence(target.value)}
          />
        </FormField>
      </chakra.form>
    </Sheet>
  );
}
