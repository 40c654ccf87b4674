import { Box, Button, Flex, Text } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { venueName } from '../../venue/look.ts';
import { useInstall } from './install.ts';

/** It lies at the foot of the page, where it covers nothing and needs no dismissing. */
export function InstallOffer(): ReactNode {
  const install = useInstall();
  if (!install) return null;
  return (
    <Flex align="center" gap="3" mb="10" p="4" bg="bg.panel" borderWidth="1px" borderRadius="panel">
      <Flex p="2.5" borderRadius="control" bg="bg.muted" color="fg.muted">
        <Download size={20} />
      </Flex>
      <Box flex="1" fontVariantNumeric="normal">
        <Text fontWeight="semibold">Get the app</Text>
        <Text color="fg.muted">Your markets and portfolio, even with no signal.</Text>
      </Box>
      <Button
        variant="subtle"
        colorPalette="brand"
        aria-label={`Install ${venueName()}`}
        onClick={install}
      >
        Install
      </Button>
    </Flex>
  );
}
