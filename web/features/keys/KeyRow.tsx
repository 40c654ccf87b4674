import { Badge, Box, Button, Flex, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useRevokeApiKey, type ApiKey } from '../../data/apiKeys.ts';
import { useIsOffline } from '../../data/offline/connection.ts';
import { explainError } from '../../ui/explainError.ts';
import { formatDate, formatDateTime } from '../../ui/format.ts';
import { toast } from '../../ui/toast.ts';
import { SCOPES } from './scopes.ts';

export function KeyRow({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { id, name, scope, ending, createdAt, lastUsedAt } = apiKey;
  const [isAsking, setAsking] = useState(false);
  const { mutateAsync, isPending } = useRevokeApiKey();
  const isOffline = useIsOffline();

  // Not by mutate's callbacks, which are dropped when the row leaves the list.
  const revoke = (): Promise<unknown> =>
    mutateAsync(id).then(
      () => toast.success({ title: 'Key revoked' }),
      (error: unknown) =>
        toast.error({ title: 'Unable to revoke the key', description: explainError(error) }),
    );

  return (
    <Flex as="li" align="center" wrap="wrap" gap="2" py="3" borderTopWidth="1px">
      <Box flex="1 1 12rem" minW="0">
        <Flex align="center" wrap="wrap" columnGap="2">
          <Text textStyle="sm" fontWeight="medium" overflowWrap="anywhere">
            {name}
          </Text>
          <Badge colorPalette={scope === 'trade' ? 'warning' : 'gray'}>{SCOPES[scope].label}</Badge>
        </Flex>
        <Text mt="0.5" textStyle="xs" color="fg.muted">
          {isAsking
            ? 'Its program is cut off at once. Orders that it placed stay open.'
            : `Ends in ${ending} · Made ${formatDate(createdAt)} · ${lastUsedAt ? `Last used ${formatDateTime(lastUsedAt)}` : 'Never used'}`}
        </Text>
      </Box>
      <Button
        size="sm"
        variant="outline"
        aria-label={`${isAsking ? 'Keep' : 'Revoke'} ${name}`}
        disabled={isPending || (isOffline && !isAsking)}
        onClick={() => setAsking(!isAsking)}
      >
        {isAsking ? 'Keep' : 'Revoke'}
      </Button>
      {isAsking && (
        <Button size="sm" colorPalette="no" loading={isPending} onClick={() => void revoke()}>
          Revoke for good
        </Button>
      )}
    </Flex>
  );
}
