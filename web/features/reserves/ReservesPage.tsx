import { Box, Flex, Grid, Stack } from '@chakra-ui/react';
import { Check, Minus, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Page } from '../../ui/layout/Page.tsx';
import { PageHeading } from '../../ui/layout/PageHeading.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { venueName } from '../../venue/look.ts';
import { Backing } from './Backing.tsx';
import { OwnBalance } from './OwnBalance.tsx';
import { RootOnChain } from './RootOnChain.tsx';
import { Roots } from './Roots.tsx';

const PROVES = [
  `How much USDC the treasury and any cold wallet hold. Look their addresses up yourself, and you need not take ${venueName()}'s word.`,
  'That your balance is inside the published total, and that no negative sum on its way to the root cancels it.',
  'That everybody is shown the same root, for the one a day that is written to Solana.',
  'That the past is fixed. Each batch of the ledger carries the hash of the one before, so a head that you keep today lets an auditor catch any rewriting.',
];

const DOES_NOT_PROVE = [
  'That everybody is counted. A missing balance shows only if its owner checks.',
  'That your shares are recorded. The money behind all shares is in the total as one sum.',
  `That the USDC will stay. The host holds the key, and could have borrowed the money. ${venueName()} halts by itself after two short checks running, but cannot bring money back.`,
  `That this page is honest, since ${venueName()} serves it. Copy your proof, and you can check it with other tools.`,
];

function Points(props: { title: string; points: string[]; icon: LucideIcon }): ReactNode {
  return (
    <Panel title={props.title}>
      <Stack as="ul" gap="2.5">
        {props.points.map((point) => (
          <Flex as="li" key={point} gap="2.5" fontSize="sm" textStyle="prose" color="fg.muted">
            <Box flexShrink="0" mt="0.5" color="fg">
              <props.icon size={16} />
            </Box>
            {point}
          </Flex>
        ))}
      </Stack>
    </Panel>
  );
}

export function ReservesPage(): ReactNode {
  return (
    <Page title="Reserves" maxW="5xl">
      <PageHeading
        title="Reserves"
        lead={`${venueName()} should hold a dollar of USDC for every dollar that it owes. Here you can check that it does.`}
      />
      <Stack gap="4">
        <Backing />
        <Grid templateColumns={{ base: 'minmax(0, 1fr)', md: 'repeat(2, minmax(0, 1fr))' }} gap="4">
          <Stack gap="4">
            <OwnBalance />
            <RootOnChain />
          </Stack>
          <Roots />
          <Points title="What this proves" points={PROVES} icon={Check} />
          <Points title="What it does not" points={DOES_NOT_PROVE} icon={Minus} />
        </Grid>
      </Stack>
    </Page>
  );
}
