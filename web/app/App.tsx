import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { BrowserRouter } from 'react-router-dom';
import { useIsOffline } from '../data/api/connection.ts';
import { queryClient } from '../data/cache/queryClient.ts';
import { OfflineContext } from '../ui/feedback/offlineContext.ts';
import { Toaster } from '../ui/feedback/Toaster.tsx';
import { AppRoutes } from './AppRoutes.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { ThemeProvider } from './theme/ThemeProvider.tsx';

export function App(): ReactNode {
  const isOffline = useIsOffline();
  return (
    <ThemeProvider>
      <QueryClientProvider client={queryClient}>
        <ErrorBoundary>
          <BrowserRouter>
            <OfflineContext value={isOffline}>
              <AppRoutes />
            </OfflineContext>
          </BrowserRouter>
        </ErrorBoundary>
        <Toaster />
      </QueryClientProvider>
    </ThemeProvider>
  );
}
