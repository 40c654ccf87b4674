import { Badge, Button, Flex, Span } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useRevokeApiKey, type ApiKey } from '../../../data/queries/apiKeys.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { Row } from '../../../ui/layout/Rows.tsx';
import { formatDate, formatDateTime, formatShortDollars } from '../../../ui/text/format.ts';
import { SCOPES } from './scopes.ts';

export function KeyRow({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { id, name, scope, dailyLimit, ending, createdAt, lastUsedAt } = apiKey;
  const [isAsking, setAsking] = useState(false);
  const { mutateAsync, isPending } = useRevokeApiKey();
  const isOffline = useIsOffline();

  // Not by mutate's callbacks, which are dropped when the row leaves the list.
  const revoke = (): Promise<unknown> =>
    mutateAsync(id).then(
      () => toast.success({ title: 'Key revoked' }),
      (error: unknown) => toast.error(describeFailure('Unable to revoke the key', error)),
    );

  const use = lastUsedAt ? `Last used ${formatDateTime(lastUsedAt)}` : 'Never used';
  const facts = (
    <>
      Ends in {ending} · Made {formatDate(createdAt)}
      <br />
      {use}
      {dailyLimit && ` · Up to ${formatShortDollars(dailyLimit)} a day`}
    </>
  );
  const warning = `Its program is cut off at once.${scope === 'trade' ? ' Orders that it placed stay open.' : ''}`;
  const title = (
    <>
      <Span overflowWrap="anywhere">{name}</Span>
      <Badge colorPalette={scope === 'read' ? 'gray' : 'warning'}>{SCOPES[scope].label}</Badge>
    </>
  );

  return (
    <Row name={title} detail={isAsking ? warning : facts}>
      <Flex direction={{ base: 'column', sm: 'row' }} gap="2">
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
          <Button
            size="sm"
            colorPalette="no"
            loading={isPending}
            loadingText="Revoking..."
            onClick={() => void revoke()}
          >
            Revoke for good
          </Button>
        )}
      </Flex>
    </Row>
  );
}
