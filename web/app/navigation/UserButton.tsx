import { Button, Span } from '@chakra-ui/react';
import { ChevronDown } from 'lucide-react';
import { Suspense, useState, type ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { WithConsoleBadge } from '../../features/admin/index.ts';
import { lazyComponent } from '../../ui/lazy.tsx';
import { userLabel } from './account.ts';
import { Avatar } from './Avatar.tsx';

const UserMenu = lazyComponent(async () => (await import('./UserMenu.tsx')).UserMenu);

/** A plain button until it is first pressed, which fetches the menu and opens it. */
export function UserButton({ user }: { user: UserView }): ReactNode {
  const [wasPressed, setPressed] = useState(false);
  const label = userLabel(user);
  const button = (
    <Button
      variant="ghost"
      px="1.5"
      me="-1.5"
      gap="1.5"
      aria-haspopup="menu"
      onClick={() => setPressed(true)}
    >
      <Avatar name={label} />
      <Span srOnly>Account:</Span>{' '}
      <Span truncate maxW="24" fontVariantNumeric="normal">
        {label}
      </Span>
      <ChevronDown />
    </Button>
  );
  return (
    <WithConsoleBadge hideBelow="lg">
      {wasPressed ? (
        <Suspense fallback={button}>
          <UserMenu user={user} trigger={button} />
        </Suspense>
      ) : (
        button
      )}
    </WithConsoleBadge>
  );
}
