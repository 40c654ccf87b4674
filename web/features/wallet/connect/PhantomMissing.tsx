import { Box, Flex, Stack, Text } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { Suspense, type ReactNode } from 'react';
import { INSTALL_PHANTOM } from '../../../chain/phantomLink.ts';
import { PHANTOM_NOT_FOUND } from '../../../chain/wallet.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { lazyComponent } from '../../../ui/lazy.tsx';

const QrCode = lazyComponent(async () => (await import('../../../ui/graphics/QrCode.tsx')).QrCode);

/** For a desktop without the extension. `link` opens the same place in Phantom on a phone. */
export function PhantomMissing({ link }: { link: string }): ReactNode {
  return (
    <Flex
      wrap="wrap"
      justify="center"
      align="center"
      gap="4"
      p="4"
      borderWidth="1px"
      borderRadius="panel"
    >
      <Stack role="status" flex="1" minW="40" gap="1" align="start" fontVariantNumeric="normal">
        <Text fontWeight="semibold">{PHANTOM_NOT_FOUND}</Text>
        <Text color="fg.muted">
          Install the extension and reload, or scan the code to carry on in Phantom on your phone.
        </Text>
        <LinkButton to={INSTALL_PHANTOM} size="sm" mt="2">
          <Download /> Install Phantom
        </LinkButton>
      </Stack>
      <Box boxSize="40" borderRadius="lg" overflow="hidden" bg="bg.muted">
        <Suspense>
          <QrCode text={link} label="QR code that opens this page in Phantom" />
        </Suspense>
      </Box>
    </Flex>
  );
}
