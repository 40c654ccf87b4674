import { Button, Flex, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { useReasonedAction } from '../../../data/queries/operator.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import { useLateFailure } from '../../../ui/overlays/useLateFailure.ts';
import { Setback, type Action } from './action.ts';

interface ActionDialogProps {
  action: Action;
  open: boolean;
  onClose: () => void;
}

export function ActionDialog({ action, open, onClose }: ActionDialogProps): ReactNode {
  const form = useForm({ defaultValues: { reason: '' } });
  const reason = useWatch({ control: form.control, name: 'reason' });
  const [chosen, choose] = useState<string>();
  const choice = chosen ?? action.choice?.options[0]?.value ?? '';
  const request = useReasonedAction((text) => action.send(text, choice));
  const onFailure = useLateFailure(action.title);

  function close(): void {
    request.reset();
    form.clearErrors();
    onClose();
  }

  const submit = form.handleSubmit((typed) => {
    // By the promise, because an answer or a refresh may take this dialog's row off the screen.
    request.mutateAsync(typed.reason).then((answer) => {
      if (answer instanceof Setback) toast.error({ title: answer.title });
      else toast.success({ title: action.done });
      form.reset();
      close();
    }, onFailure);
  });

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
      {action.choice && <Segmented {...action.choice} value={choice} onChange={choose} />}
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
              onClick={() => form.setValue('reason', suggestion, { shouldValidate: true })}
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
        control={form.control}
        name="reason"
        required="Give your reason."
      />
    </FormSheet>
  );
}
