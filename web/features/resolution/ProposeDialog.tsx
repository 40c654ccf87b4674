import { Skeleton } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { creatorRecordQuery, disputeEligibilityQuery } from '../../data/queries/resolution.ts';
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
  isVoid,
}: {
  market: MarketView;
  isVoid: boolean;
}): ReactNode {
  const eligibility = useData(disputeEligibilityQuery, { marketId: market.id });
  const record = useData(creatorRecordQuery, { handle: market.creator.handle });
  const site = useSite();
  const failed = [eligibility, record, site].find(({ data, isFetching }) => !data && !isFetching);
  if (failed) {
    return (
      <Notice status="neutral" action={<Retry onRetry={failed.refetch} />}>
        Unable to tell whether this needs an operator.
      </Notice>
    );
  }
  if (!eligibility.data || !record.data || !site.data) return <Skeleton h="16" />;

  const { isWarning, title, text } = previewFinalization(market, {
    isVoid,
    isTrusted: record.data.trusted,
    mayProposeEarly: eligibility.data.mayProposeEarly,
    window: formatDuration(site.data.disputeSeconds),
  });
  return (
    <Notice status={isWarning ? 'warning' : 'neutral'} title={title}>
      {text}
    </Notice>
  );
}

export function ProposeDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const form = useResultForm(market, ({ status }) => {
    toast.success(
      status === 'resolved'
        ? { title: 'Market resolved', description: 'It needed no acceptance, so it is final.' }
        : { title: 'Result proposed', description: 'Holders can now review it.' },
    );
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
      beforeSubmit={<FinalizationNotice market={market} isVoid={draft.kind === 'void'} />}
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
