import { Tabs } from '@chakra-ui/react';
import { Pause, Play, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../../data/cache/useData.ts';
import { treasuryQuery } from '../../data/queries/operator.ts';
import { useSite } from '../../data/queries/site.ts';
import { useUser } from '../../data/session/session.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { useChoice } from '../../ui/hooks/useChoice.ts';
import { Page } from '../../ui/layout/Page.tsx';
import { PageHeading } from '../../ui/layout/PageHeading.tsx';
import { plural } from '../../ui/text/plural.ts';
import { ActionButton } from '../community/index.ts';
import { Accounts } from './Accounts.tsx';
import { haltAllAction } from './actions.ts';
import { Business } from './business/Business.tsx';
import { Log } from './Log.tsx';
import { Markets } from './Markets.tsx';
import { Reports } from './Reports.tsx';
import { RewardsConsole } from './rewards/RewardsConsole.tsx';
import { SportsConsole } from './sports/SportsConsole.tsx';
import { FreezeNotice } from './treasury/FreezeNotice.tsx';
import { Money } from './treasury/Money.tsx';
import { WaitingCount } from './WaitingCount.tsx';

interface Section {
  value: string;
  label: string;
  Content: () => ReactNode;
}

const SECTIONS: Section[] = [
  { value: 'business', label: 'Business', Content: Business },
  { value: 'markets', label: 'Markets', Content: Markets },
  { value: 'reports', label: 'Reports', Content: Reports },
  { value: 'money', label: 'Money', Content: Money },
  { value: 'accounts', label: 'Accounts', Content: Accounts },
  { value: 'sports', label: 'Sports', Content: SportsConsole },
  { value: 'rewards', label: 'Rewards', Content: RewardsConsole },
  { value: 'log', label: 'Log', Content: Log },
];
const SECTION_NAMES = SECTIONS.map(({ value }) => value);

function SolWarning({ payoutsLeft, address }: { payoutsLeft: number; address: string }): ReactNode {
  return payoutsLeft === 0 ? (
    <Notice status="error" title="The treasury has run out of SOL" mb="3">
      No withdrawal can be paid. Send SOL to {address}.
    </Notice>
  ) : (
    <Notice status="warning" urgent title="The treasury is low on SOL" mb="3">
      It can pay the usual fees of {plural(payoutsLeft, 'more withdrawal')}. Send SOL to {address}.
    </Notice>
  );
}

/** Above every section, because each stops withdrawals. */
function TreasuryWarnings(): ReactNode {
  const treasury = useData(treasuryQuery).data;
  return (
    <>
      {treasury?.frozen && (
        <Notice status="error" title="The treasury's USDC account is frozen" mb="3">
          Deposits and withdrawals are paused, and bets from cash go on. Only the issuer of USDC can
          thaw it, and Hunch then resumes by itself.
        </Notice>
      )}
      {treasury?.lowOnSol && <SolWarning {...treasury} />}
    </>
  );
}

function Console(): ReactNode {
  const [section = 'business', choose] = useChoice('tab', SECTION_NAMES);
  const { tradingHalted: isHalted, freeze } = useSite().data ?? {};
  return (
    <Page title="Operator console" maxW="5xl">
      <PageHeading title="Operator console" lead="Every action needs a reason, and is logged.">
        {isHalted !== undefined && !freeze && (
          <ActionButton
            action={haltAllAction(isHalted)}
            size="md"
            variant={isHalted ? 'solid' : 'subtle'}
            colorPalette={isHalted ? 'brand' : 'no'}
          >
            {isHalted ? <Play /> : <Pause />}
          </ActionButton>
        )}
      </PageHeading>
      {freeze && <FreezeNotice cause={freeze} />}
      <TreasuryWarnings />
      <Tabs.Root
        value={section}
        onValueChange={({ value }) => choose(value)}
        lazyMount
        unmountOnExit
      >
        <Tabs.List
          display={{ base: 'grid', md: 'flex' }}
          gridTemplateColumns="repeat(4, 1fr)"
          gap={{ base: '0', md: '6' }}
        >
          {SECTIONS.map(({ value, label }) => (
            <Tabs.Trigger key={value} value={value} gap="1.5">
              {label} <WaitingCount tab={value} />
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {SECTIONS.map(({ value, Content }) => (
          <Tabs.Content key={value} value={value} minH="80">
            <Content />
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Page>
  );
}

export function ConsolePage(): ReactNode {
  if (useUser()?.role === 'operator') return <Console />;
  return (
    <Page title="For operators only">
      <EmptyState
        icon={ShieldOff}
        title="For operators only"
        titleAs="h1"
        description="Whoever hosts this site chooses its operators."
      >
        <LinkButton to="/">Back to Markets</LinkButton>
      </EmptyState>
    </Page>
  );
}
