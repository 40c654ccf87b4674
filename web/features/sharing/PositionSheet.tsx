import { Box, Button, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Output } from '#shared/client/http';
import { shareCardUrl } from '#shared/sharing';
import type { PositionView } from '#shared/views';
import { api } from '../../data/api/client.ts';
import { useData } from '../../data/cache/useData.ts';
import { sharesQuery } from '../../data/queries/sharing.ts';
import { describeFailure } from '../../ui/feedback/explainError.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { SwitchRow } from '../../ui/forms/SwitchRow.tsx';
import { Sheet } from '../../ui/overlays/Sheet.tsx';
import { formatDateTime } from '../../ui/text/format.ts';
import { CardPicture, LinkActions } from './parts.tsx';

type Share = Output<'POST /api/shares'>;
/** A button waits for it, so that an older card is never shown as the new one. */
type Reload = () => Promise<unknown>;

function NewCard({ positionId, onMade }: { positionId: string; onMade: Reload }): ReactNode {
  const [showsAmounts, setShowsAmounts] = useState(false);
  const [showsHandle, setShowsHandle] = useState(false);
  const make = useMutation({
    mutationFn: () => api.call('POST /api/shares', { positionId, showsAmounts, showsHandle }),
    onSuccess: onMade,
    onError: (error) => toast.error(describeFailure('Unable to make the card', error)),
  });
  return (
    <Stack gap="1">
      <Text textStyle="sm" color="fg.muted">
        The card shows your side, its prices and your return as they are now, with your referral
        link. Only those who get its link can see it, and you can revoke that.
      </Text>
      <SwitchRow
        label="Show amounts"
        description="What it cost you, and what it is worth"
        checked={showsAmounts}
        onChange={setShowsAmounts}
      />
      <SwitchRow label="Show my handle" checked={showsHandle} onChange={setShowsHandle} />
      <Button
        size="lg"
        mt="2"
        loading={make.isPending}
        loadingText="Make card"
        onClick={() => make.mutate()}
      >
        Make card
      </Button>
    </Stack>
  );
}

function ShareRow({ share, onRevoked }: { share: Share; onRevoked: Reload }): ReactNode {
  const revoke = useMutation({
    mutationFn: () => api.call('DELETE /api/shares/:token', { token: share.token }),
    async onSuccess() {
      toast.success({ title: 'Link revoked' });
      await onRevoked();
    },
    onError: (error) => toast.error(describeFailure('Unable to revoke the link', error)),
  });
  return (
    <Flex as="li" align="center" gap="3" py="1.5" borderTopWidth="1px" textStyle="sm">
      <Box flex="1">
        {formatDateTime(share.createdAt)}
        <Span display="block" textStyle="xs" color="fg.muted">
          {share.showsAmounts ? 'With amounts' : 'No amounts'},{' '}
          {share.showsHandle ? 'with your handle' : 'no handle'}
        </Span>
      </Box>
      <Button
        size="sm"
        variant="ghost"
        colorPalette="no"
        disabled={revoke.isPending}
        onClick={() => revoke.mutate()}
      >
        Revoke
      </Button>
    </Flex>
  );
}

function Cards(props: { held: PositionView; shares: Share[]; reload: Reload }): ReactNode {
  const { held, shares, reload } = props;
  const [wantsAnother, setWantsAnother] = useState(false);
  const latest = wantsAnother ? undefined : shares[0];
  const { title } = held.market;
  return (
    <Stack gap="3">
      {latest ? (
        <>
          <CardPicture url={shareCardUrl(latest.token)} alt="Your card" />
          <LinkActions title={title} url={latest.url} cardUrl={shareCardUrl(latest.token)} />
          <Button size="sm" variant="ghost" onClick={() => setWantsAnother(true)}>
            Make a new card
          </Button>
        </>
      ) : (
        <NewCard positionId={held.id} onMade={() => reload().then(() => setWantsAnother(false))} />
      )}
      {shares.length > 0 && (
        <ul aria-label="Your links">
          {shares.map((share) => (
            <ShareRow key={share.token} share={share} onRevoked={reload} />
          ))}
        </ul>
      )}
    </Stack>
  );
}

function Content({ held }: { held: PositionView }): ReactNode {
  const query = useData(sharesQuery, { positionId: held.id });
  return (
    <Loaded query={query} what="your cards" rowHeight="16">
      {(shares) => <Cards held={held} shares={shares} reload={query.refetch} />}
    </Loaded>
  );
}

export function PositionSheet(props: {
  held: PositionView;
  open: boolean;
  onClose: () => void;
}): ReactNode {
  const { held, ...sheet } = props;
  const description = <Span lineClamp={2}>{held.market.title}</Span>;
  return (
    <Sheet {...sheet} title="Share your position" description={description} size="lg">
      <Content held={held} />
    </Sheet>
  );
}
