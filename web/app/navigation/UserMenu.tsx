import { Box, Menu, Text } from '@chakra-ui/react';
import { Download, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { UserView } from '#shared/views';
import { useMayCreate } from '../../data/queries/creation.ts';
import { venueName } from '../../venue/look.ts';
import { useInstall } from '../install/install.ts';
import { useSignOut } from './account.ts';
import {
  adminItemsOf,
  CREATE,
  FOLLOWING,
  LEADERBOARD,
  PORTFOLIO,
  RESERVES,
  REWARDS,
  SETTINGS,
  WATCHLIST,
} from './navItems.ts';

export function UserMenu({ user, trigger }: { user: UserView; trigger: ReactNode }): ReactNode {
  const signOut = useSignOut();
  const create = useMayCreate() ? [CREATE] : [];
  const install = useInstall();
  return (
    <Menu.Root defaultOpen lazyMount unmountOnExit positioning={{ placement: 'bottom-end' }}>
      <Menu.Trigger asChild>{trigger}</Menu.Trigger>
      <Menu.Positioner>
        <Menu.Content w="60">
          <Box px="2.5" py="1.5" fontVariantNumeric="normal">
            <Text truncate fontWeight="semibold">
              @{user.handle}
            </Text>
            <Text truncate textStyle="xs" color="fg.muted">
              {user.email}
            </Text>
          </Box>
          <Menu.Separator />
          {[
            PORTFOLIO,
            WATCHLIST,
            FOLLOWING,
            ...create,
            LEADERBOARD,
            REWARDS,
            RESERVES,
            ...adminItemsOf(user),
            SETTINGS,
          ].map(({ to, label, Icon, Badge }) => (
            <Menu.Item key={to} value={to} asChild>
              <Link to={to}>
                <Icon /> {label} {Badge && <Badge ms="auto" />}
              </Link>
            </Menu.Item>
          ))}
          {install && (
            <Menu.Item value="install" onSelect={install}>
              <Download /> Install {venueName()}
            </Menu.Item>
          )}
          <Menu.Separator />
          <Menu.Item value="sign-out" onSelect={signOut}>
            <LogOut /> Sign Out
          </Menu.Item>
        </Menu.Content>
      </Menu.Positioner>
    </Menu.Root>
  );
}
