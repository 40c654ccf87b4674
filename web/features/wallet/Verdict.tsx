import { Flex, Spinner, Text } from '@chakra-ui/react';
import { Banknote, Check, Hourglass, X } from 'lucide-react';
import type { ReactNode } from 'react';

const LOOKS = {
  waiting: { palette: 'brand', icon: <Spinner size="md" /> },
  success: { palette: 'yes', icon: <Check size={26} strokeWidth={2.5} /> },
  cash: { palette: 'warning', icon: <Banknote size={26} /> },
  held: { palette: 'warning', icon: <Hourglass size={26} /> },
  expired: { palette: 'warning', icon: <Hourglass size={26} /> },
  failure: { palette: 'no', icon: <X size={26} strokeWidth={2.5} /> },
};

export interface VerdictText {
  tone: keyof typeof LOOKS;
  title: string;
  description: string;
}

/** How a payment stands, filling a dialog. */
export function Verdict({ tone, title, description }: VerdictText): ReactNode {
  const { palette, icon } = LOOKS[tone];
  return (
    <Flex role="status" direction="column" align="center" py="6" textAlign="center">
      <Flex
        colorPalette={palette}
        align="center"
        justify="center"
        boxSize="14"
        mb="4"
        borderRadius="full"
        bg="colorPalette.subtle"
        color="colorPalette.fg"
      >
        {icon}
      </Flex>
      <Text textStyle="xl" fontWeight="semibold" fontVariantNumeric="normal">
        {title}
      </Text>
      <Text
        mt="1"
        color="fg.muted"
        fontVariantNumeric="normal"
        overflowWrap="anywhere"
        textWrap="balance"
      >
        {description}
      </Text>
    </Flex>
  );
}
