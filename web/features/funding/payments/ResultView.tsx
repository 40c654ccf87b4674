import { Flex, Spinner, Text } from '@chakra-ui/react';
import { Banknote, Check, Hourglass, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { closeDialog } from '../../../data/dialogs.ts';
import type { PaymentResult } from './results.ts';

const SUCCESS_MS = 1_000;

const LOOKS = {
  waiting: { palette: 'brand', icon: <Spinner size="md" /> },
  success: { palette: 'yes', icon: <Check size={26} strokeWidth={2.5} /> },
  cash: { palette: 'warning', icon: <Banknote size={26} /> },
  held: { palette: 'warning', icon: <Hourglass size={26} /> },
  expired: { palette: 'warning', icon: <Hourglass size={26} /> },
  failure: { palette: 'no', icon: <X size={26} strokeWidth={2.5} /> },
};

/** How a payment stands, filling a dialog. */
export function ResultView({ tone, title, description }: PaymentResult): ReactNode {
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

interface SuccessViewProps {
  result: PaymentResult;
  isOpen: boolean;
  onDone?: () => void;
}

/** Shows a success for a moment, and then by default closes the app's dialog. */
export function SuccessView({ result, isOpen, onDone = closeDialog }: SuccessViewProps): ReactNode {
  useEffect(() => {
    if (!isOpen) return;
    const timer = setTimeout(onDone, SUCCESS_MS);
    return () => clearTimeout(timer);
  }, [isOpen, onDone]);
  return <ResultView {...result} />;
}
