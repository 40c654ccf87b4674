import { Span } from '@chakra-ui/react';
import { Bell } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { INBOX_PATH, type OpenRequest } from '#shared/accounts/notices';
import type { UserView } from '#shared/views';
import { useUnreadCount } from '../../data/queries/notices.ts';
import { pushOwner } from '../../data/session/pushOwner.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';

const MOST_SHOWN = 9;

/** Sits on the corner of a bell, within whatever is positioned around it. */
export function UnreadBadge(): ReactNode {
  const count = useUnreadCount();
  if (count === 0) return null;
  return (
    <Span
      position="absolute"
      top="1"
      insetStart="50%"
      minW="4"
      px="1"
      borderRadius="full"
      bg="no.solid"
      color="no.contrast"
      fontSize="2xs"
      fontWeight="bold"
      lineHeight="1rem"
      textAlign="center"
    >
      {count > MOST_SHOWN ? `${MOST_SHOWN}+` : count}
      <Span srOnly> unread</Span>
    </Span>
  );
}

/** Keeps this device's subscription fresh, and goes where a tapped notification leads. */
function usePushedNotices(user: UserView): void {
  const navigate = useNavigate();
  useEffect(() => {
    if (pushOwner() !== user.id) return;
    // A failure leaves the subscription as it was, and the next visit tries again.
    import('../../data/session/push.ts')
      .then(({ renewPush }) => renewPush())
      .catch(() => undefined);
  }, [user]);

  useEffect(() => {
    if (!('serviceWorker' in navigator)) return undefined;
    function follow({ data }: MessageEvent<Partial<OpenRequest> | null>): void {
      if (data?.type === 'open' && data.path) void navigate(data.path);
    }
    navigator.serviceWorker.addEventListener('message', follow);
    return () => navigator.serviceWorker.removeEventListener('message', follow);
  }, [navigate]);
}

/** On a phone the tab bar leads to the inbox instead. */
export function InboxLink({ user }: { user: UserView }): ReactNode {
  usePushedNotices(user);
  return (
    <LinkButton to={INBOX_PATH} hideBelow="md" variant="ghost" px="0" title="Notices">
      <Bell />
      <Span srOnly>Notices</Span> <UnreadBadge />
    </LinkButton>
  );
}
