import { ChakraProvider, createSystem, type SystemContext } from '@chakra-ui/react';
import { withEmotionCache } from '@emotion/react';
import { useState, type ReactNode } from 'react';
import { config } from './config.ts';
import { reuseStyles } from './reuseStyles.ts';

/** The reset, the tokens' variables and the page's own rules are in the HTML already. */
function withoutGlobalStyles(system: SystemContext): SystemContext {
  return { ...system, _global: [], _config: { ...system._config, disableLayers: true } };
}

/** Made as this module loads, while the screens' code is still on its way. */
const plainSystem = withoutGlobalStyles(createSystem(config));

export const ThemeProvider = withEmotionCache<{ children: ReactNode }>(({ children }, emotion) => {
  const [system] = useState(() => reuseStyles(plainSystem, emotion));
  return <ChakraProvider value={system}>{children}</ChakraProvider>;
});
