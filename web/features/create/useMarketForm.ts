import { useEffect, useState } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import { WriteError } from '#shared/client/writes';
import { newRequestId } from '../../data/api/requestId.ts';
import { openDialog } from '../../data/dialogs.ts';
import { useCreateMarket, type NewMarket } from '../../data/queries/creation.ts';
import { useAccountId, useSession } from '../../data/session/session.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { useNow } from '../../ui/hooks/useNow.ts';
import { marketPath } from '../../ui/paths.ts';
import { blankDraft, type Draft } from './draft.ts';
import { loadDraft, saveDraft } from './savedDraft.ts';
import { useDraftForm, type DraftForm } from './useDraftForm.ts';

export interface MarketForm extends DraftForm {
  /** Puts another draft in its place, by default a blank one. */
  reset: (draft?: Draft) => void;
  isVisitor: boolean;
  submit: () => Promise<void>;
  request: ReturnType<typeof useCreateMarket>;
}

/** Give its component the account as a key: a draft is one account's. */
export function useMarketForm(): MarketForm {
  const owner = useAccountId();
  const [defaultValues] = useState(() => loadDraft(owner));
  const form = useForm({ defaultValues, shouldFocusError: false });
  const { setValue, subscribe } = form;
  const fields = useDraftForm(form, useNow());
  const { parsed } = fields;
  const navigate = useNavigate();
  const request = useCreateMarket();
  const isVisitor = useSession().status === 'signedOut';

  // Once it is sent, the cash may already have paid for it.
  const isSent = request.isPending || request.isSuccess;
  const shortfall = isSent ? 0n : fields.shortfall;

  useEffect(
    () =>
      subscribe({
        formState: { values: true },
        callback: ({ values }) => saveDraft({ owner, draft: values }),
      }),
    [subscribe, owner],
  );

  function reset(next?: Draft): void {
    form.reset(next ?? blankDraft());
    saveDraft(next ? { owner, draft: next } : null);
  }

  async function send(market: NewMarket): Promise<void> {
    try {
      await request.mutateAsync(market, {
        onSuccess: (created) => void navigate(marketPath(created)),
      });
      toast.success({ title: 'Your market is open', description: 'Share it to bring in traders.' });
      // The form stays as it is until the market's page has loaded.
      saveDraft(null);
    } catch (error) {
      // A refusal is the answer to its id for good.
      if (!(error instanceof WriteError)) setValue('id', newRequestId());
    }
  }

  const submit = form.handleSubmit(() => {
    if (!parsed.market || isSent) return;
    if (isVisitor) openDialog({ kind: 'login' });
    else if (shortfall > 0n) openDialog({ kind: 'deposit' });
    else void send(parsed.market);
  });

  return { ...fields, shortfall, reset, isVisitor, submit, request };
}
