import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { LogIn, Share, SquarePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { closeDialog } from '../../data/dialogs.ts';
import { Sheet } from '../../ui/overlays/Sheet.tsx';
import { venueName } from '../../venue/look.ts';

const STEPS = [
  {
    Icon: Share,
    title: 'Tap Share',
    detail: 'It is in the toolbar, or under •••',
  },
  {
    Icon: SquarePlus,
    title: 'Choose Add to Home Screen',
    detail: 'You may need to scroll down.',
  },
  {
    Icon: LogIn,
    title: `Open ${venueName()} and log in`,
    detail: 'From then on it opens offline too.',
  },
];

/** iOS has no install prompt, so the trader is shown the way. */
export function InstallSheet({ open }: { open: boolean }): ReactNode {
  return (
    <Sheet
      open={open}
      onClose={closeDialog}
      size="sm"
      title={`Add ${venueName()} to your Home Screen`}
      footer={
        <Button w="full" size="lg" onClick={closeDialog}>
          Got it
        </Button>
      }
    >
      <Stack as="ol" gap="4">
        {STEPS.map(({ Icon, title, detail }, index) => (
          <Flex as="li" key={title} align="center" gap="3">
            <Flex p="2.5" borderRadius="control" bg="brand.subtle" color="brand.fg">
              <Icon size={20} />
            </Flex>
            <div>
              <Text fontWeight="semibold">
                {index + 1}. {title}
              </Text>
              <Text textStyle="sm" color="fg.muted" fontVariantNumeric="normal">
                {detail}
              </Text>
            </div>
          </Flex>
        ))}
      </Stack>
    </Sheet>
  );
}
