import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { OtherTokenView } from '#shared/views';
import { usePagedData } from '../../../data/cache/useData.ts';
import { otherTokensQuery } from '../../../data/queries/operator.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { venueName } from '../../../venue/look.ts';
import { Ago, Card, Cards, Details } from '../cards.tsx';
import { OnChain, OnChainFacts, Section } from './parts.tsx';

function TokenCard({ token }: { token: OtherTokenView }): ReactNode {
  const { amount, mint, handle, address, foundAt } = token;
  const head = (
    <>
      <Text textStyle="lg" fontWeight="semibold" overflowWrap="anywhere">
        {amount} {mint === null ? 'SOL' : 'of another token'}
      </Text>
      <Details>
        <span>@{handle}</span>
        <Ago time={foundAt} />
      </Details>
    </>
  );
  return (
    <Card
      head={head}
      actions={<CopyButton value={mint ?? address} label={mint ? 'Copy mint' : 'Copy address'} />}
    >
      <OnChainFacts>
        <OnChain label="Mint" value={mint} kind="address" />
        <OnChain label="Sent to" value={address} kind="address" />
      </OnChainFacts>
    </Card>
  );
}

export function OtherTokens(): ReactNode {
  const list = usePagedData(otherTokensQuery);
  if (!list.error && !list.data?.length) return null;
  return (
    <Section
      title="Other tokens"
      about={`These were sent to personal deposit addresses. ${venueName()} never credits or moves them.`}
    >
      <Cards list={list} what="the other tokens" empty={null}>
        {(token) => <TokenCard key={token.id} token={token} />}
      </Cards>
    </Section>
  );
}
