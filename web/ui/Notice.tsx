import { Alert, Button, Flex } from '@chakra-ui/react';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { info: Info, neutral: Info, warning: TriangleAlert, error: CircleAlert };

interface NoticeProps {
  status: keyof typeof ICONS;
  title: string;
  /** Interrupts a screen reader. An error does so by default. */
  urgent?: boolean;
  children?: ReactNode;
  /** What the trader can do about it. */
  action?: ReactNode;
}

export function Retry({ onRetry }: { onRetry: () => unknown }): ReactNode {
  return (
    <Button size="sm" variant="outline" onClick={() => void onRetry()}>
      Try again
    </Button>
  );
}

export function Notice(props: NoticeProps): ReactNode {
  const { status, title, children, action, urgent = status === 'error' } = props;
  const Icon = ICONS[status];
  return (
    <Alert.Root status={status} role={urgent ? 'alert' : 'status'}>
      <Alert.Indicator>
        <Icon />
      </Alert.Indicator>
      <Alert.Content overflowWrap="anywhere">
        <Alert.Title fontVariantNumeric="normal">{title}</Alert.Title>
        {children && <Alert.Description>{children}</Alert.Description>}
        {action && (
          <Flex wrap="wrap" gap="2" mt="2">
            {action}
          </Flex>
        )}
      </Alert.Content>
    </Alert.Root>
  );
}
