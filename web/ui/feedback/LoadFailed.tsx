import { Button } from '@chakra-ui/react';
import { CloudOff, RotateCw } from 'lucide-react';
import { use, useTransition, type ReactNode } from 'react';
import { EmptyState, type EmptyStateProps } from './EmptyState.tsx';
import { explainError } from './explainError.ts';
import { OfflineContext } from './offlineContext.ts';

interface LoadFailedProps extends Partial<EmptyStateProps> {
  error?: unknown;
  /** Takes the place of the title while offline. */
  offlineTitle?: string;
  /** A query's `refetch` fits. */
  onRetry: () => unknown;
}

export function LoadFailed(props: LoadFailedProps): ReactNode {
  const { error, onRetry, offlineTitle = 'Not saved on this device', children, ...rest } = props;
  const offlineWords = use(OfflineContext) && {
    title: offlineTitle,
    description: 'It will load when you are back online.',
  };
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
      {...offlineWords}
    >
      <Button variant="outline" loading={isRetrying} loadingText="Try again" onClick={retry}>
        <RotateCw /> Try again
      </Button>
      {children}
    </EmptyState>
  );
}
