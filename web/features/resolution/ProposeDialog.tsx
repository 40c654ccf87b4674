import { Skeleton } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { disputeEligibilityQuery } from '../../data/queries/resolution.ts';
import { useSite } from '../../data/queries/site.ts';
import { Notice, Retry } from '../../ui/feedback/Notice.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { TextField } from '../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { formatDuration } from './durations.ts';
import { previewFinalization } from './finalization.ts';
import type { ResultDraft } from './resultDraft.ts';
import { ResultFields } from './ResultFields.tsx';
import { useResultForm } from './useResultForm.ts';

const ACTIONS: Partial<Record<ResultDraft['kind'], string>> = {
  split: 'Propose a split',
  void: 'Propose to void it',
};

function FinalizationNotice({
  market,
  draft,
}: {
  market: MarketView;
  draft: ResultDraft;
}): ReactNode {
  const eligibility = useData(disputeEligibilityQuery, { marketId: market.id });
  const site = useSite();
  const failed = [eligibility, site].find(({ data, isFetching }) => !data && !isFetching);
  if (failed) {
    return (
      <Notice status="neutral" action={<Retry onRetry={failed.refetch} />}>
        Unable to tell whether this needs an operator.
      </Notice>
    );
  }
  // An answer from before the end date names no leader.
  if (!eligibility.data || !site.data || eligibility.isFetching) return <Skeleton h="16" />;

  const window = formatDuration(site.data.disputeSeconds);
  const finalization = previewFinalization(market, {
    draft,
    leaderId: null,
    window,
  });
  if (!finalization) return null;
  return (
    <Notice
      status={finalization.isAutomatic ? 'success' : 'warning'}
      title={
        finalization.isAutomatic ? 'This becomes final by itself' : 'This will wait for an operator'
      }
    >
      {finalization.text}
    </Notice>
  );
}

export function ProposeDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const form = useResultForm(market, () => {
    toast.success({ title: 'Result proposed', description: 'Holders can now review it.' });
    onClose();
  });
  const { draft, winner } = form;
  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Propose the result"
      market={market}
      onSubmit={() => form.submit()}
      request={form.request}
      submitLabel={ACTIONS[draft.kind] ?? `Propose ${winner ?? 'result'}`}
      beforeSubmit={<FinalizationNotice market={market} draft={draft} />}
    >
      <ResultFields market={market} form={form} />
      <TextField
        label="Evidence"
        placeholder="What happened, with a link to the source that your rules name"
        helper="Everyone sees it, and any shares that you hold here. You cannot take a proposal back."
        limit={MAX_LENGTH.evidence}
        control={form.control}
        name="evidence"
        required="Say how you know the result."
      />
    </FormSheet>
  );
}
