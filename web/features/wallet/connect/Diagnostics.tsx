import { Box, chakra } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useWalletBalance } from '../../../chain/balance.ts';
import { useDepositTarget } from '../../../chain/depositAddress.ts';
import { FINALIZED, rpc } from '../../../chain/rpc.ts';
import { causeOf } from '../../../chain/transferErrors.ts';
import { defineQuery } from '../../../data/cache/defineQuery.ts';
import { useData } from '../../../data/cache/useData.ts';
import { Fact, Facts } from '../../../ui/layout/Facts.tsx';
import { formatDateTime } from '../../../ui/text/format.ts';
import { formatExactUsdc } from '../usdc.ts';

const LAMPORTS_PER_SOL = 1e9;
const CHECKING = 'Checking...';

async function askNode(address: string): Promise<{ node: string; sol: string }> {
  const began = performance.now();
  const [version, lamports] = await Promise.all([
    rpc('getVersion'),
    rpc('getBalance', address, FINALIZED),
  ]);
  const sol = (lamports.value / LAMPORTS_PER_SOL).toLocaleString('en-US', {
    maximumFractionDigits: 6,
  });
  const took = Math.round(performance.now() - began);
  return { node: `${version['solana-core']}, answered in ${took} ms`, sol: `${sol} SOL` };
}

/** Asked again with each reading of the balance. */
const diagnosticsQuery = defineQuery({
  scope: 'public',
  key: ['wallet-diagnostics'],
  fetch: (params: { address: string; readAt: number }) => askNode(params.address),
  gcTime: 0,
});

function Findings({ address }: { address: string }): ReactNode {
  const balance = useWalletBalance();
  const { target, error: configError } = useDepositTarget();
  const { data, error } = useData(diagnosticsQuery, { address, readAt: balance.readAt });
  const otherwise = (failure: Error | null): string =>
    failure ? `Unknown: ${causeOf(failure)}` : CHECKING;
  return (
    <Facts textStyle="xs" pb="1" css={{ '& dt': { flexShrink: 0 } }}>
      <Fact label="Network">{target?.cluster ?? otherwise(configError)}</Fact>
      <Fact label="Node">{data?.node ?? otherwise(error)}</Fact>
      <Fact label="For fees">{data?.sol ?? otherwise(error)}</Fact>
      <Fact label="Exact balance">
        {balance.usdc === null ? otherwise(balance.error) : formatExactUsdc(balance.usdc)}
      </Fact>
      <Fact label="Last read">{balance.readAt ? formatDateTime(balance.readAt) : 'Never'}</Fact>
      <Fact label="Address">{address}</Fact>
      {target && <Fact label="USDC mint">{target.usdcMint}</Fact>}
    </Facts>
  );
}

/** What to look at when the balance is not what the wallet itself shows. */
export function Diagnostics(props: { address: string; startsOpen: boolean }): ReactNode {
  const [isOpen, setIsOpen] = useState(props.startsOpen);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <chakra.summary
        display="flex"
        alignItems="center"
        gap="1"
        minH="touch"
        borderRadius="md"
        color="fg.muted"
        fontWeight="medium"
        cursor="pointer"
        css={{ '&::-webkit-details-marker': { display: 'none' } }}
      >
        <Box as="span" rotate={isOpen ? '90deg' : undefined}>
          <ChevronRight size={16} />
        </Box>
        Diagnostics
      </chakra.summary>
      {isOpen && <Findings address={props.address} />}
    </details>
  );
}
