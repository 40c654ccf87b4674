import { Stack } from '@chakra-ui/react';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { explorerUrl } from '#shared/custody/clusters';
import type { WrittenRoot } from '#shared/custody/root-memo';
import type { ProofVerdict } from '#shared/custody/sum-tree';
import type { RootMemoView, UserView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { useSite } from '../../data/queries/site.ts';
import { useUser } from '../../data/session/session.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatBalance, formatDollars } from '../../ui/text/format.ts';
import { venueName } from '../../venue/look.ts';
import { chainProofQuery, chainReadingQuery, memoQuery, type ChainReading } from './chainCheck.ts';
import { Finding, Small } from './Finding.tsx';
import { FormerEmail } from './FormerEmail.tsx';
import { Hash } from './Hash.tsx';

const TROUBLES = {
  several: { icon: CircleX, palette: 'no', text: 'The treasury wrote different roots for one day' },
  missing: { icon: CircleX, palette: 'no', text: 'The node shows no root for that day' },
  unsure: {
    icon: CircleDashed,
    palette: 'gray',
    text: "Not all of that day's memos could be read",
  },
};

function ProofFinding({ verdict }: { verdict: ProofVerdict }): ReactNode {
  switch (verdict.is) {
    case 'included':
      return (
        <Finding icon={CircleCheck} palette="yes">
          Your {formatBalance(verdict.balance)} is in the root on Solana
        </Finding>
      );
    case 'absent':
      return (
        <Finding icon={CircleDashed} palette="gray">
          It has no balance of yours, which is right if you had no cash then
        </Finding>
      );
    case 'false':
      return (
        <>
          <Finding icon={CircleX} palette="no">
            Your proof does not match the root on Solana
          </Finding>
          <Small>{verdict.why}</Small>
        </>
      );
  }
}

function OwnProof({ user, root }: { user: UserView; root: WrittenRoot }): ReactNode {
  const query = useData(chainProofQuery, { owner: { id: user.id, email: user.email }, root });
  return (
    <Loaded query={query} what="your proof" rows={1}>
      {({ verdict, formerEmail }) => (
        <>
          <ProofFinding verdict={verdict} />
          <FormerEmail email={formerEmail} />
        </>
      )}
    </Loaded>
  );
}

function Source({ address }: { address: string }): ReactNode {
  const cluster = useSite().data?.cluster;
  const explorer = cluster && explorerUrl(cluster, 'address', address);
  if (!cluster) return null;
  return explorer ? (
    <Small>
      This browser read the memo through this site's own Solana node, which the host could make lie.
      To rule that out,{' '}
      <AppLink to={explorer} variant="underline">
        open that day in an explorer
      </AppLink>
      : the treasury should have written this root there, and no other.
    </Small>
  ) : (
    <Small>
      This browser read the memo from the practice chain, which this site runs itself. No explorer
      can see it.
    </Small>
  );
}

function Reading({ reading, day }: { reading: ChainReading; day: string }): ReactNode {
  const user = useUser();
  if (reading.is !== 'found') {
    const { text, ...look } = TROUBLES[reading.is];
    return (
      <>
        <Finding {...look}>{text}</Finding>
        <Hash label={`Memos of ${day} (UTC)`} value={reading.address} name="that day's address" />
      </>
    );
  }
  const { root } = reading;
  return (
    <>
      {user && <OwnProof user={user} root={root} />}
      <Hash
        label={`Root ${root.edition} · ${formatDollars(root.total)} · written ${day} (UTC)`}
        value={root.hash}
        name="the root on Solana"
      />
    </>
  );
}

function Memo({ memo }: { memo: RootMemoView }): ReactNode {
  return (
    <Loaded query={useData(chainReadingQuery, memo)} what="the memo" rows={2}>
      {(reading) => (
        <Stack gap="3">
          <Reading reading={reading} day={memo.day} />
          <Source address={reading.address} />
        </Stack>
      )}
    </Loaded>
  );
}

export function RootOnChain(): ReactNode {
  return (
    <Panel title="On Solana" flex="1">
      <Loaded query={useData(memoQuery)} what="the memo" rows={2}>
        {({ memo }) =>
          memo ? (
            <Memo memo={memo} />
          ) : (
            <Small>Once a day {venueName()} writes a root to the chain. None is there yet.</Small>
          )
        }
      </Loaded>
    </Panel>
  );
}
