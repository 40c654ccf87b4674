import { startTransition, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { invariant } from '#shared/invariant';
import { App } from './App.tsx';

export function render(): void {
  const root = document.getElementById('root');
  invariant(root, 'the page has a root element');
  // A transition is drawn in slices, between which the browser stays free.
  startTransition(() => {
    createRoot(root).render(
      <StrictMode>
        <App />
      </StrictMode>,
    );
  });
}
