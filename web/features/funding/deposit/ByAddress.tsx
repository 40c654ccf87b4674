import { Box, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cluster } from '#shared/custody/clusters';
import { toDecimal, type Micros } from '#shared/money';
import type { OwnLimitsView } from '#shared/views';
import type { LoadedTarget } from '../../../chain/depositAddress.ts';
import { lacksExtensions } from '../../../chain/phantomLink.ts';
import { useData } from '../../../data/cache/useData.ts';
import { personalAddressQuery } from '../../../data/queries/funding.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';
import { QrCode } from '../../../ui/graphics/QrCode.tsx';
import { formatBalance } from '../../../ui/text/format.ts';
import { venueName } from '../../../venue/look.ts';
import { formatExactUsdc } from '../../wallet/index.ts';
import { restrictionOn } from '../limits.tsx';
import { Watching } from './Watching.tsx';

const NOT_REAL = 'Real USDC, or anything from an exchange, would be lost.';
const WARNINGS: Record<Cluster, [title: string, description: string]> = {
  'mainnet-beta': [
    'Send only USDC, on the Solana network',
    'Another token, or USDC on another network, is not credited and may be lost. No memo is needed.',
  ],
  devnet: ['Send only test USDC, on Solana devnet', NOT_REAL],
  localnet: ['Send only practice USDC', NOT_REAL],
};

/** A Solana Pay transfer request. With no amount, the wallet asks for one. */
function payLink(address: string, usdcMint: string, amount: Micros | undefined): string {
  const terms = { ...(amount && { amount: toDecimal(amount) }), 'spl-token': usdcMint };
  return `solana:${address}?${new URLSearchParams({ ...terms, label: venueName() }).toString()}`;
}

interface ByAddressProps {
  limits: OwnLimitsView;
  needed: Micros | undefined;
  deposit: LoadedTarget;
}

/** The account's personal address, to which anyone may send with no memo. */
export function ByAddress({ limits, needed, deposit }: ByAddressProps): ReactNode {
  const personal = useData(personalAddressQuery);
  const { target, error, reload } = deposit;
  if (error) {
    return (
      <Notice status="error" title="No deposit address" action={<Retry onRetry={reload} />}>
        {error.message}
      </Notice>
    );
  }
  const amount = needed && !restrictionOn(needed, limits) ? needed : undefined;
  const data = target && personal.data && { ...target, address: personal.data.address };

  return (
    <Loaded query={{ ...personal, data }} what="your deposit address">
      {({ address, cluster, usdcMint }) => (
        <Stack gap="3">
          <Notice status="warning" title={WARNINGS[cluster][0]}>
            {WARNINGS[cluster][1]}
          </Notice>
          {limits.depositRoom !== null && (
            <Notice status="info" title={`Your limit leaves ${formatBalance(limits.depositRoom)}`}>
              Anything above that can be withdrawn, but not bet.
            </Notice>
          )}
          <Flex align="center" gap="4" p="3" borderWidth="1px" borderRadius="panel">
            {/* The bare address, as an exchange's scanner reads no Solana Pay request. */}
            <Box w="42%" maxW="36" flexShrink="0" borderRadius="control" overflow="hidden">
              <QrCode text={address} label="QR code of your deposit address" />
            </Box>
            <Stack gap="1" minW="0">
              <Text textStyle="label">
                {amount
                  ? `Send ${formatExactUsdc(amount)} to`
                  : 'From an exchange or any wallet, send to'}
              </Text>
              <Text fontFamily="mono" wordBreak="break-all" userSelect="all" translate="no">
                {address}
              </Text>
            </Stack>
          </Flex>
          <Flex wrap="wrap" gap="2" css={{ '& > *': { flex: '1 0 auto' } }}>
            <CopyButton
              value={address}
              label="Copy address"
              size="md"
              variant="solid"
              colorPalette="brand"
            />
            {lacksExtensions() ? (
              <Button asChild variant="outline">
                <a href={payLink(address, usdcMint, amount)}>
                  <Wallet /> Solana Pay
                </a>
              </Button>
            ) : (
              // No desktop program opens such a link.
              <CopyButton
                value={payLink(address, usdcMint, amount)}
                label="Copy Solana Pay link"
                size="md"
              />
            )}
          </Flex>
          <Watching />
        </Stack>
      )}
    </Loaded>
  );
}
