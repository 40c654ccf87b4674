import { Box, Flex, Heading, Skeleton, Stack, Text } from '@chakra-ui/react';
import { CreditCard } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LoadedTarget } from '../../../chain/depositAddress.ts';
import { useSite } from '../../../data/queries/site.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';

function DepositAddress({ target, error, reload }: LoadedTarget): ReactNode {
  if (error) {
    return (
      <Notice status="error" title="No deposit address" action={<Retry onRetry={reload} />}>
        {error.message}
      </Notice>
    );
  }
  if (!target) return <Skeleton h="28" />;
  return (
    <>
      <Flex align="center" gap="2" py="1" ps="3" pe="1" bg="bg.muted" borderRadius="control">
        <Text
          flex="1"
          textStyle="xs"
          fontWeight="medium"
          wordBreak="break-all"
          textWrap="balance"
          userSelect="all"
        >
          {target.address}
        </Text>
        <CopyButton iconOnly value={target.address} label="Copy deposit address" />
      </Flex>
      <Text textStyle="xs" color="fg.muted" fontVariantNumeric="normal">
        Only USDC on Solana ({target.cluster}).{' '}
        <Box as="strong" color="fg" fontWeight="semibold">
          A plain transfer is credited only from a wallet that you have proven,
        </Box>{' '}
        so never send one from an exchange.
      </Text>
    </>
  );
}

export function OtherWaysIn({ deposit }: { deposit: LoadedTarget }): ReactNode {
  const onRampUrl = useSite().data?.onRampUrl;
  return (
    <Stack gap="2" mt="1" pt="4" borderTopWidth="1px">
      <Heading as="h3" size="sm">
        Or send to the deposit address
      </Heading>
      <DepositAddress {...deposit} />
      {onRampUrl && (
        <LinkButton to={onRampUrl} variant="outline" mt="2">
          <CreditCard /> Buy USDC by card or bank
        </LinkButton>
      )}
    </Stack>
  );
}
