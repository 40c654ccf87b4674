import { Button } from '@chakra-ui/react';
import { CloudOff, RotateCw } from 'lucide-react';
import { useTransition, type ReactNode } from 'react';
import { EmptyState, type EmptyStateProps } from './EmptyState.tsx';
import { explainError } from './explainError.ts';

interface LoadFailedProps extends Partial<EmptyStateProps> {
  error?: unknown;
  /** A query's `refetch` fits. */
  onRetry: () => unknown;
}

export function LoadFailed({ error, onRetry, children, ...rest }: LoadFailedProps): ReactNode {
  const [isRetrying, startRetry] = useTransition();
  const retry = (): void =>
    startRetry(async () => {
      await onRetry();
    });
  return (
    <EmptyState
      role="alert"
      icon={CloudOff}
      title="Unable to load this"
      description={explainError(error, 'Check your connection and try again.')}
      {...rest}
    >
      <Button variant="outline" loading={isRetrying} loadingText="Try again" onClick={retry}>
        <RotateCw /> Try again
      </Button>
      {children}
    </EmptyState>
  );
}
