import { IconButton, type IconButtonProps } from '@chakra-ui/react';
import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { toggleColorMode, useColorMode } from '../browser/colorMode.ts';

export function ColorModeToggle(props: IconButtonProps): ReactNode {
  const isDark = useColorMode() === 'dark';
  return (
    <IconButton
      variant="ghost"
      aria-label={`Switch to ${isDark ? 'light' : 'dark'} mode`}
      onClick={toggleColorMode}
      {...props}
    >
      {isDark ? <Sun /> : <Moon />}
    </IconButton>
  );
}
