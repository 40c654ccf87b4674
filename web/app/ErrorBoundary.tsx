import { Button } from '@chakra-ui/react';
import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { EmptyState } from '../ui/feedback/EmptyState.tsx';

interface Props {
  /** When this changes, the children get another try. */
  resetKey?: string;
  children: ReactNode;
}

interface State {
  failed: boolean;
}

export class ErrorBoundary extends Component<Props, State> {
  override state: State = { failed: false };

  static getDerivedStateFromError(): State {
    return { failed: true };
  }

  override componentDidUpdate(previous: Props, before: State): void {
    if (before.failed && previous.resetKey !== this.props.resetKey) {
      this.setState({ failed: false });
    }
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <EmptyState
        role="alert"
        py="24"
        icon={TriangleAlert}
        titleAs="h1"
        title="Something went wrong"
        description="This page could not be shown. Reload to try again."
      >
        <Button onClick={() => location.reload()}>Reload</Button>
      </EmptyState>
    );
  }
}
