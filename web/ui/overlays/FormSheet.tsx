import { Button, Span, Stack, type ButtonProps } from '@chakra-ui/react';
import { useId, useRef, type ReactNode, type RefObject } from 'react';
import type { MarketView } from '#shared/views';
import { explainError } from '../feedback/explainError.ts';
import { Notice } from '../feedback/Notice.tsx';
import { Form } from '../forms/Form.tsx';
import { useFocusOnError } from '../forms/useFocusOnError.ts';
import { Sheet } from './Sheet.tsx';
import { useFailureOutlivingForm } from './unseenFailure.ts';

export interface MarketDialogProps {
  market: MarketView;
  open: boolean;
  onClose: () => void;
}

interface FormSheetProps extends Omit<MarketDialogProps, 'market'> {
  title: string;
  /** What the form is about: a market, or else a `subject` in words. */
  market?: MarketView;
  subject?: string;
  /** Sends the form, or marks its fields. The first that is marked gets the focus. */
  onSubmit: () => Promise<void> | void;
  /** A mutation fits. */
  request: { isPending: boolean; error: Error | null };
  initialFocus?: RefObject<HTMLElement | null>;
  submitLabel: string;
  submitProps?: ButtonProps;
  /** Stays in view above the button. */
  beforeSubmit?: ReactNode;
  children: ReactNode;
}

/** A dialog that sends one form, and shows the server's refusal beside its button. */
export function FormSheet(props: FormSheetProps): ReactNode {
  const { request } = props;
  const formId = useId();
  const form = useRef<HTMLFormElement>(null);
  const focusOnError = useFocusOnError(form);
  useFailureOutlivingForm(props.title, props.open ? request.error : null);

  function submit(): void {
    if (request.isPending) return;
    void Promise.resolve(props.onSubmit()).then(focusOnError);
  }

  return (
    <Sheet
      open={props.open}
      onClose={props.onClose}
      initialFocus={props.initialFocus}
      title={props.title}
      description={
        <Span lineClamp={2} overflowWrap="anywhere">
          {props.market?.title ?? props.subject}
        </Span>
      }
      size="lg"
      isSending={request.isPending}
      footer={
        <Stack gap="3" w="full">
          {props.beforeSubmit}
          {request.error && <Notice status="error">{explainError(request.error)}</Notice>}
          <Button
            type="submit"
            form={formId}
            size="lg"
            loading={request.isPending}
            loadingText="Sending..."
            {...props.submitProps}
          >
            <Span truncate fontVariantNumeric="normal">
              {props.submitLabel}
            </Span>
          </Button>
        </Stack>
      }
    >
      <Form id={formId} ref={form} onSubmit={submit}>
        {props.children}
      </Form>
    </Sheet>
  );
}
