import { ChakraProvider, createSystem } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { config } from './config.ts';
import { pageConfig } from './page.ts';

/** Made as this module loads, while the screens' code is still on its way. */
const system = createSystem(config, pageConfig);

export function ThemeProvider({ children }: { children: ReactNode }): ReactNode {
  return <ChakraProvider value={system}>{children}</ChakraProvider>;
}
