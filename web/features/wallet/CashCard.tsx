import { Box, Button, Flex, Text } from '@chakra-ui/react';
import { ArrowDownToLine, ArrowUpFromLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { openDialog } from '../../data/dialogs.ts';
import { venueName } from '../../venue/look.ts';
import { CashBalance } from './CashBalance.tsx';

export function CashCard(): ReactNode {
  return (
    <Box p="4" borderWidth="1px" borderRadius="panel">
      <Text textStyle="label">Cash at {venueName()}</Text>
      <Text textStyle="2xl" fontWeight="semibold">
        <CashBalance />
      </Text>
      <Flex wrap="wrap" gap="2" mt="3">
        <Button flex="1" size="sm" onClick={() => openDialog({ kind: 'deposit' })}>
          <ArrowDownToLine /> Deposit
        </Button>
        <Button
          flex="1"
          size="sm"
          variant="outline"
          onClick={() => openDialog({ kind: 'withdraw' })}
        >
          <ArrowUpFromLine /> Withdraw
        </Button>
      </Flex>
    </Box>
  );
}
