import { chakra, type HTMLChakraProps } from '@chakra-ui/react';
import type { ReactNode, Ref, SubmitEvent } from 'react';

interface FormProps extends Omit<HTMLChakraProps<'form'>, 'onSubmit'> {
  ref?: Ref<HTMLFormElement>;
  /** What `handleSubmit` returns fits. */
  onSubmit: () => unknown;
}

/** A column of fields that the app checks and sends itself. */
export function Form({ onSubmit, ...rest }: FormProps): ReactNode {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void onSubmit();
  }
  return (
    <chakra.form
      // Should the browser ever send it, no password lands in the address.
      method="post"
      noValidate
      onSubmit={submit}
      display="flex"
      flexDirection="column"
      gap="4"
      {...rest}
    />
  );
}
