/** Takes the reader to the first control that is marked as invalid, with its message in view. */
export function focusFirstProblem(within: Element | null | undefined): void {
  const control = within?.querySelector<HTMLElement>(
    '[aria-invalid="true"], [role="alert"][tabindex]',
  );
  control?.focus({ preventScroll: true });
  control?.scrollIntoView({ block: 'center' });
}
