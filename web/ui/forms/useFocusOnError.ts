import { useEffect, useState, type RefObject } from 'react';

/**
 * Call the result after each try at submitting. It takes the reader to the first control that is
 * marked as invalid, with its message in view. Unlike the form library's own focus, it also reaches
 * a group of controls and a message that belongs to none.
 */
export function useFocusOnError(form: RefObject<HTMLElement | null>): () => void {
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (tries === 0) return;
    // A dialog's footer lies outside its form.
    const within = form.current?.closest('[role="dialog"]') ?? form.current;
    const control = within?.querySelector<HTMLElement>(
      '[aria-invalid="true"], [role="alert"][tabindex]',
    );
    control?.focus({ preventScroll: true });
    control?.scrollIntoView({ block: 'center' });
  }, [tries, form]);
  return () => setTries((before) => before + 1);
}
