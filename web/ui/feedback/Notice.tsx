import { Alert, Button, Flex } from '@chakra-ui/react';
import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = {
  info: Info,
  neutral: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  error: CircleAlert,
};

interface NoticeProps extends Alert.RootProps {
  status: keyof typeof ICONS;
  title?: string;
  /** In place of the status's own. */
  icon?: LucideIcon;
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
  const { status, title, icon, children, action, urgent = status === 'error', ...root } = props;
  const Icon = icon ?? ICONS[status];
  return (
    <Alert.Root status={status} role={urgent ? 'alert' : 'status'} {...root}>
      <Alert.Indicator>
        <Icon />
      </Alert.Indicator>
      <Alert.Content overflowWrap="anywhere">
        {title && <Alert.Title fontVariantNumeric="normal">{title}</Alert.Title>}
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
