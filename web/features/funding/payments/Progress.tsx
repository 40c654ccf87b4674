import { Flex, Spinner, Stack, Text } from '@chakra-ui/react';
import { Check, Circle } from 'lucide-react';
import type { ReactNode } from 'react';
import { walletName, type WalletKind } from '../../../chain/wallet.ts';
import { venueName } from '../../../venue/look.ts';

const STEPS = ['validating', 'creating_tx', 'verifying'] as const;
export type Step = (typeof STEPS)[number];

export const STEP_LABELS: Record<Step, string> = {
  validating: 'Validating...',
  creating_tx: 'Creating transaction...',
  verifying: 'Verifying...',
};

export const DO_NOT_PAY_AGAIN = `Do not pay again. You can close this: whatever reaches ${venueName()} is credited to you.`;

/** The steps of a transfer, with the one that it has reached. */
export function Progress({ step, wallet }: { step: Step; wallet?: WalletKind }): ReactNode {
  const asker = wallet && wallet !== 'mobile' ? walletName(wallet) : 'your wallet';
  const names: Record<Step, string> = {
    validating: 'Checking the details',
    creating_tx:
      wallet === 'practice' ? 'Signing the transfer' : `Approve the transfer in ${asker}`,
    verifying: 'Confirming on Solana',
  };
  const reached = STEPS.indexOf(step);
  return (
    <Stack role="status" gap="3" p="4" borderWidth="1px" borderRadius="panel">
      <Stack as="ol" gap="2.5">
        {STEPS.map((each, index) => (
          <Flex
            as="li"
            key={each}
            aria-current={index === reached ? 'step' : undefined}
            align="center"
            gap="3"
            color={index === reached ? 'fg' : 'fg.muted'}
            fontWeight={index === reached ? 'semibold' : 'normal'}
          >
            <Flex color={index < reached ? 'yes.fg' : index === reached ? 'brand.fg' : 'fg.subtle'}>
              {index < reached && <Check size={16} aria-label="Done" />}
              {index === reached && <Spinner size="sm" />}
              {index > reached && <Circle size={16} />}
            </Flex>
            {names[each]}
          </Flex>
        ))}
      </Stack>
      {step === 'verifying' && (
        <Text textStyle="xs" color="fg.muted" fontVariantNumeric="normal">
          {DO_NOT_PAY_AGAIN}
        </Text>
      )}
    </Stack>
  );
}
