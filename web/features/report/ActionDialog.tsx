import { Button, Flex, Text } from '@chakra-ui/react';
import { noop } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import { useReasonedAction } from '../../data/operator.ts';
import { FormSheet } from '../../ui/FormSheet.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { textProblem } from '../../ui/textLength.ts';
import { toast } from '../../ui/toast.ts';
import type { Action } from './action.ts';

interface ActionDialogProps {
  action: Action;
  open: boolean;
  onClose: () => void;
}

export function ActionDialog({ action, open, onClose }: ActionDialogProps): ReactNode {
  const [reason, setReason] = useState('');
  const [problem, setProblem] = useState<string>();
  const request = useReasonedAction(action.send);

  function edit(text: string): void {
    setReason(text);
    setProblem(undefined);
  }

  function close(): void {
    request.reset();
    setProblem(undefined);
    onClose();
  }

  function submit(): void {
    const found = textProblem(reason, MAX_LENGTH.reason, 'Give your reason.');
    setProblem(found);
    if (found) return;
    // By the promise, because success often takes this dialog's row off the screen.
    request.mutateAsync(reason).then(() => {
      toast.success({ title: action.done });
      setReason('');
      close();
    }, noop);
  }

  return (
    <FormSheet
      open={open}
      onClose={close}
      title={action.title}
      subject={action.subject}
      onSubmit={submit}
      request={request}
      submitLabel={action.submitLabel}
      submitProps={{ colorPalette: action.isSevere ? 'no' : 'brand' }}
    >
      <Text textStyle="prose">{action.effect}</Text>
      {action.suggestions && (
        <Flex role="group" aria-label="Common reasons" wrap="wrap" gap="2">
          {action.suggestions.map((suggestion) => (
            <Button
              key={suggestion}
              size="sm"
              variant={reason === suggestion ? 'solid' : 'outline'}
              colorPalette="gray"
              borderRadius="full"
              fontWeight="medium"
              aria-pressed={reason === suggestion}
              onClick={() => edit(suggestion)}
            >
              {suggestion}
            </Button>
          ))}
        </Flex>
      )}
      <TextField
        label="Reason"
        helper={action.audience ?? "It is kept in the operators' log, with your handle."}
        limit={MAX_LENGTH.reason}
        value={reason}
        onChange={edit}
        error={problem}
      />
    </FormSheet>
  );
}
