import { Button, Flex, Skeleton, Span } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { openDialog } from '../../data/dialogs.ts';
import { usePortfolio } from '../../data/queries/portfolio.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { SLIM } from '../../ui/buttons/slim.ts';
import { formatBalance } from '../../ui/text/format.ts';

/** What the trader can bet now. It leads to the portfolio. */
export function Cash(): ReactNode {
  const { data, isLoading } = usePortfolio();
  return (
    <Flex align="center" gap="1">
      <LinkButton
        to="/portfolio"
        variant="ghost"
        flexDirection="column"
        alignItems="flex-end"
        gap="0"
        px="2"
      >
        <Span textStyle="2xs" fontWeight="medium" color="fg.muted">
          Cash
        </Span>{' '}
        {isLoading ? (
          <Skeleton as="span" w="10" h="1.125rem" />
        ) : (
          <Span minW="10" lineHeight="1.125rem" textAlign="end" color="fg">
            {data ? formatBalance(data.cash) : '—'}
          </Span>
        )}
      </LinkButton>
      <Button
        size="sm"
        {...SLIM}
        px={{ base: '0', sm: '4' }}
        onClick={() => openDialog({ kind: 'deposit' })}
      >
        <Span hideFrom="sm">
          <Plus />
        </Span>
        <Span srOnly={{ base: true, sm: false }}>Deposit</Span>
      </Button>
    </Flex>
  );
}
