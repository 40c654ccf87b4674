import { Button, Flex, Stack } from '@chakra-ui/react';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { toDecimal, type Micros } from '#shared/money';
import type { ReserveRootView, UserView } from '#shared/views';
import { usePagedData } from '../../data/cache/useData.ts';
import { openDialog } from '../../data/dialogs.ts';
import { rootsQuery, useOwnCheck, type OwnCheck } from '../../data/queries/reserves.ts';
import { useUser } from '../../data/session/session.ts';
import { CopyButton } from '../../ui/buttons/CopyButton.tsx';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { Fact, Facts } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatBalance, formatDateTime, formatDollars } from '../../ui/text/format.ts';
import { venueName } from '../../venue/look.ts';
import { Finding, Small } from './Finding.tsx';
import { FormerEmail } from './FormerEmail.tsx';

function CopyProof({ owner, root, pieces }: OwnCheck): ReactNode {
  return <CopyButton value={JSON.stringify({ owner, root, pieces }, null, 2)} label="Copy proof" />;
}

function Included(props: { check: OwnCheck; root: ReserveRootView; balance: Micros }): ReactNode {
  const { check, root, balance } = props;
  const hashes = check.pieces.reduce((count, { path }) => count + 1 + path.length, 0);
  return (
    <>
      <Finding icon={CircleCheck} palette="yes">
        Your {formatBalance(balance)} is counted in root {root.edition}
      </Finding>
      <FormerEmail email={check.formerEmail} />
      <Facts textStyle="sm">
        <Fact label="As of">{formatDateTime(root.createdAt)}</Fact>
        <Fact label="Your exact balance">{toDecimal(balance)} USDC</Fact>
        <Fact label="Of a total of">{formatDollars(root.total)}</Fact>
      </Facts>
      <Small>
        This browser worked out {hashes} hashes, from your e-mail address and balance up to the
        root. The balance is your cash, cash held for orders and unpaid withdrawals at that time.
        Only you can tell whether it is right.
      </Small>
      <Flex wrap="wrap" gap="2">
        <LinkButton to="/portfolio?tab=transactions" size="sm" variant="outline">
          Compare with your transactions
        </LinkButton>
        <CopyProof {...check} />
      </Flex>
    </>
  );
}

function Result({ check }: { check: OwnCheck }): ReactNode {
  const { verdict, root } = check;
  if (verdict.is === 'false' || !root) {
    return (
      <>
        <Finding icon={CircleX} palette="no">
          Your proof does not hold
        </Finding>
        <Small>
          {verdict.is === 'false' && verdict.why} Keep a copy, and show it to whoever runs this
          site.
        </Small>
        <div>
          <CopyProof {...check} />
        </div>
      </>
    );
  }
  if (verdict.is === 'included') {
    return <Included check={check} root={root} balance={verdict.balance} />;
  }
  return (
    <>
      <Finding icon={CircleDashed} palette="gray">
        Root {root.edition} has no balance of yours
      </Finding>
      <Small>
        That is right if you had no cash on {formatDateTime(root.createdAt)}, and money that came
        since will be in the next root. If you did have cash then, {venueName()} has left you out.
      </Small>
    </>
  );
}

function Check({ user, edition }: { user: UserView; edition: number }): ReactNode {
  return (
    <Loaded query={useOwnCheck(user, edition)} what="your proof">
      {(check) => <Result check={check} />}
    </Loaded>
  );
}

function ForTrader({ user }: { user: UserView }): ReactNode {
  return (
    <Loaded query={usePagedData(rootsQuery)} what="your proof">
      {([latest]) =>
        latest ? (
          <Check user={user} edition={latest.edition} />
        ) : (
          <Small>Your browser will check your balance here once the first root is out.</Small>
        )
      }
    </Loaded>
  );
}

export function OwnBalance(): ReactNode {
  const user = useUser();
  return (
    <Panel title="Your balance">
      <Stack gap="3">
        {user ? (
          <ForTrader user={user} />
        ) : (
          <>
            <Small>
              A total means little if balances can be left out of it. Log in, and your own browser
              checks that yours is in the latest root, without learning whose the others are.
            </Small>
            <Button alignSelf="start" onClick={() => openDialog({ kind: 'login' })}>
              Log in to check
            </Button>
          </>
        )}
      </Stack>
    </Panel>
  );
}
