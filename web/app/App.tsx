import { ChakraProvider } from '@chakra-ui/react';
import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { BrowserRouter } from 'react-router-dom';
import { queryClient } from '../data/queryClient.ts';
import { Toaster } from '../ui/Toaster.tsx';
import { AppRoutes } from './AppRoutes.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { system } from './theme/system.ts';

export function App(): ReactNode {
  return (
    <ChakraProvider value={system}>
      <QueryClientProvider client={queryClient}>
        <ErrorBoundary>
          <BrowserRouter>
            <AppRoutes />
          </BrowserRouter>
        </ErrorBoundary>
        <Toaster />
      </QueryClientProvider>
    </ChakraProvider>
  );
}
