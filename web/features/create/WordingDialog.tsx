import { useState, type ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import { useAmendMarket, type Wording } from '../../data/creation.ts';
import { FormSheet, type MarketDialogProps } from '../../ui/FormSheet.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { textProblem } from '../../ui/textLength.ts';
import { toast } from '../../ui/toast.ts';
import { oneLine } from './readDraft.ts';

export function WordingDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const [changes, setChanges] = useState<Wording>({});
  const request = useAmendMarket(market.id);
  const { title = market.title, rules = market.rules, description = market.description } = changes;
  const problems = {
    title: textProblem(title, MAX_LENGTH.title, 'Ask a question.'),
    rules: textProblem(rules, MAX_LENGTH.rules, 'Say what decides the result.'),
    description: textProblem(description, MAX_LENGTH.description),
  };

  function submit(): void {
    if (Object.values(problems).some(Boolean)) return;
    request.mutate(
      { title: oneLine(title), rules, description },
      {
        onSuccess() {
          toast.success({ title: 'Wording saved' });
          setChanges({});
          onClose();
        },
      },
    );
  }

  const field = (name: keyof Wording, label: string, value: string): ReactNode => (
    <TextField
      label={label}
      limit={MAX_LENGTH[name]}
      value={value}
      onChange={(text) => setChanges({ ...changes, [name]: text })}
      error={problems[name]}
      minH={name === 'title' ? '10' : '20'}
    />
  );

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Edit the wording"
      market={market}
      onSubmit={submit}
      request={request}
      submitLabel="Save wording"
    >
      {field('title', 'Question', title)}
      {field('rules', 'Rules and source', rules)}
      {field('description', 'Background (optional)', description)}
    </FormSheet>
  );
}
