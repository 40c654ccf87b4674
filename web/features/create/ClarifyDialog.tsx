import { useState, type ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import { useClarifyMarket } from '../../data/creation.ts';
import { FormSheet, type MarketDialogProps } from '../../ui/FormSheet.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { textProblem } from '../../ui/textLength.ts';
import { toast } from '../../ui/toast.ts';

export function ClarifyDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const request = useClarifyMarket(market.id);

  function submit(): void {
    const found = textProblem(text, MAX_LENGTH.clarification, 'Write the clarification.');
    setProblem(found);
    if (found) return;
    request.mutate(text, {
      onSuccess() {
        toast.success({ title: 'Clarification added', description: 'It shows under Rules.' });
        setText('');
        onClose();
      },
    });
  }

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Add a clarification"
      market={market}
      onSubmit={submit}
      request={request}
      submitLabel="Publish clarification"
    >
      <TextField
        label="Clarification"
        placeholder="How the rules apply to a case that they left open"
        helper="Everyone sees it under Rules, with today's date. It cannot be edited or removed."
        limit={MAX_LENGTH.clarification}
        value={text}
        onChange={(typed) => {
          setText(typed);
          setProblem(undefined);
        }}
        error={problem}
        minH="28"
      />
    </FormSheet>
  );
}
