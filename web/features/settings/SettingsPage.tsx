import { Flex, Heading, Text } from '@chakra-ui/react';
import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useUser } from '../../data/session.ts';
import { toggleColorMode, useColorMode, type ColorMode } from '../../ui/colorMode.ts';
import { Page } from '../../ui/Page.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Segmented, type Segment } from '../../ui/Segmented.tsx';
import { WalletSettings } from '../wallet/index.ts';
import { ProfileForm } from './ProfileForm.tsx';
import { PublicProfile } from './PublicProfile.tsx';

const MODES: Segment<ColorMode>[] = [
  {
    value: 'dark',
    label: (
      <>
        <Moon size={16} /> Dark
      </>
    ),
  },
  {
    value: 'light',
    label: (
      <>
        <Sun size={16} /> Light
      </>
    ),
  },
];

export function SettingsPage(): ReactNode {
  const user = useUser();
  const mode = useColorMode();
  if (!user) return null;
  return (
    <Page title="Settings" maxW="2xl">
      <Heading as="h1" size="2xl">
        Settings
      </Heading>
      <Text
        mt="1"
        textStyle="sm"
        color="fg.muted"
        fontVariantNumeric="normal"
        overflowWrap="anywhere"
      >
        Signed in as {user.email}. Other traders never see your email or your name.
      </Text>
      <Flex direction="column" gap="4" mt="6">
        <Panel title="Profile">
          <ProfileForm key={user.id} user={user} />
        </Panel>
        <PublicProfile user={user} />
        <WalletSettings />
        <Panel title="Appearance">
          <Flex align="center" justify="space-between" wrap="wrap" gap="3">
            <Text textStyle="sm" color="fg.muted">
              Remembered on this device.
            </Text>
            <Segmented label="Color mode" options={MODES} value={mode} onChange={toggleColorMode} />
          </Flex>
        </Panel>
      </Flex>
    </Page>
  );
}
