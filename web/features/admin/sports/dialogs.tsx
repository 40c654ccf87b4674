import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import { type ReactNode } from 'react';
import type { HouseView } from '#shared/views';
import { useDepositTarget } from '../../../chain/depositAddress.ts';
import { api } from '../../../data/api/client.ts';
import { newRequestId } from '../../../data/api/requestId.ts';
import { usePortfolio } from '../../../data/queries/portfolio.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { formatBalance } from '../../../ui/text/format.ts';
import { ActionSheet } from './ActionSheet.tsx';

const SUBJECT = 'The house funds the pool of each game.';

interface DialogProps {
  house: HouseView;
  onClose: () => void;
}

function Copyable({ name, value }: { name: string; value: string }): ReactNode {
  return (
    <Flex align="center" gap="2" ps="3" pe="1" py="1" borderRadius="control" bg="bg.muted">
      <Text flex="1" minW="0" textStyle="xs" overflowWrap="anywhere">
        <Span display="block" color="fg.muted" _firstLetter={{ textTransform: 'uppercase' }}>
          {name}
        </Span>
        {value}
      </Text>
      <CopyButton iconOnly value={value} label={`Copy the ${name}`} />
    </Flex>
  );
}

export function FundDialog({ house, onClose }: DialogProps): ReactNode {
  const cash = usePortfolio().data?.cash;
  const address = useDepositTarget().target?.address;
  const helper = `From your own cash${cash ? ` of ${formatBalance(cash)}` : ''}. It can be paid out only to the host.`;

  return (
    <ActionSheet
      title="Fund the house"
      subject={SUBJECT}
      amounts={[{ name: 'amount', label: 'Amount', helper, initial: '' }]}
      submitLabel="Move to the house"
      doneTitle="The house is funded"
      send={(typed) =>
        api.call('POST /api/operator/sports/house/funds', { id: newRequestId(), ...typed })
      }
      onClose={onClose}
    >
      {address && (
        <Stack gap="2" pt="4" borderTopWidth="1px">
          <Text textStyle="sm" color="fg.muted" fontVariantNumeric="normal">
            Or send USDC to the deposit address. Without the memo, it does not reach the house.
          </Text>
          <Copyable name="deposit address" value={address} />
          <Copyable name="memo" value={house.depositMemo} />
        </Stack>
      )}
    </ActionSheet>
  );
}

export function TermsDialog({ house, onClose }: DialogProps): ReactNode {
  return (
    <ActionSheet
      title="Change the house's limits"
      subject={SUBJECT}
      amounts={[
        {
          name: 'poolSize',
          label: 'Each new pool',
          helper: 'The most that the house can lose on one game.',
          initial: house.poolSize,
        },
        {
          name: 'cap',
          label: 'Cap on all pools',
          helper: 'No game opens past it. Open games are not affected.',
          initial: house.cap,
        },
      ]}
      submitLabel="Save limits"
      doneTitle="Limits saved"
      send={(typed) => api.call('PUT /api/operator/sports/house', typed)}
      onClose={onClose}
    />
  );
}
