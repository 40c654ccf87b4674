import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { invariant } from '#shared/invariant';
import { App } from './app/App.tsx';
import { startLiveUpdates } from './data/live/index.ts';
import { startSession } from './data/session.ts';

const root = document.getElementById('root');
invariant(root, 'the page has a root element');

startLiveUpdates();
startSession();
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
