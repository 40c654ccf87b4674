import { Flex, Text } from '@chakra-ui/react';
import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { toggleColorMode, useColorMode, type ColorMode } from '../../../ui/browser/colorMode.ts';
import { Segmented, type Segment } from '../../../ui/forms/Segmented.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';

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

export function Appearance(): ReactNode {
  const mode = useColorMode();
  return (
    <Panel title="Appearance">
      <Flex align="center" justify="space-between" wrap="wrap" gap="3">
        <Text textStyle="sm" color="fg.muted">
          Remembered on this device.
        </Text>
        <Segmented label="Color mode" options={MODES} value={mode} onChange={toggleColorMode} />
      </Flex>
    </Panel>
  );
}
