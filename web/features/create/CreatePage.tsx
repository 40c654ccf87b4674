import { Box, Button, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { Lock } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useMayCreate } from '../../data/queries/creation.ts';
import { useSite } from '../../data/queries/site.ts';
import { useAccountId, useSession } from '../../data/session/session.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { LoadFailed } from '../../ui/feedback/LoadFailed.tsx';
import { PageSpinner } from '../../ui/feedback/PageSpinner.tsx';
import { useFocusOnError } from '../../ui/forms/useFocusOnError.ts';
import { Page } from '../../ui/layout/Page.tsx';
import { BROWSE_PATH } from '../../ui/paths.ts';
import { Columns } from './Columns.tsx';
import type { Draft } from './draft.ts';
import { Preview } from './Preview.tsx';
import { KindOfMarket } from './price/KindOfMarket.tsx';
import { Review } from './Review.tsx';
import { LiquidityStep } from './steps/LiquidityStep.tsx';
import { OutcomesStep } from './steps/OutcomesStep.tsx';
import { Pictures } from './steps/Pictures.tsx';
import { QuestionStep } from './steps/QuestionStep.tsx';
import { RulesStep } from './steps/RulesStep.tsx';
import { useMarketForm, type MarketForm } from './useMarketForm.ts';

const TITLE = 'Create a market';

/** Clears the draft, and can bring it back until something new is typed. */
function StartOver({ form }: { form: MarketForm }): ReactNode {
  const [cleared, setCleared] = useState<Draft>();
  const { draft } = form;
  const hasText = Boolean(draft.title || draft.rules || draft.description);
  if (!hasText && !cleared) return null;

  function toggle(): void {
    setCleared(hasText ? structuredClone(draft) : undefined);
    form.reset(hasText ? undefined : cleared);
  }

  return (
    <Button size="sm" variant="ghost" me="-2" onClick={toggle}>
      {hasText ? 'Start over' : 'Undo'}
    </Button>
  );
}

/** No `form` element: Enter in a field must not spend the liquidity. */
function Form(): ReactNode {
  const form = useMarketForm();
  const steps = useRef<HTMLDivElement>(null);
  const focusOnError = useFocusOnError(steps);

  return (
    <Page title={TITLE} maxW="6xl" fontVariantNumeric="normal">
      <Box mb={{ base: '4', md: '6' }}>
        <Flex align="center" justify="space-between" gap="3" minH="touch">
          <Heading as="h1" size={{ base: '2xl', md: '3xl' }}>
            {TITLE}
          </Heading>
          <StartOver form={form} />
        </Flex>
        <Text color="fg.muted">Ask what you want to know, and let traders price the answer.</Text>
      </Box>
      <KindOfMarket>
        <Columns>
          <Stack ref={steps} gap="4">
            <QuestionStep form={form} />
            <OutcomesStep form={form} />
            <RulesStep form={form} />
            <LiquidityStep form={form} />
            <Pictures form={form} />
          </Stack>
          <Stack gap="4" position={{ md: 'sticky' }} top="20">
            <Preview form={form} />
            <Review form={form} onSubmit={() => void form.submit().then(focusOnError)} />
          </Stack>
        </Columns>
      </KindOfMarket>
    </Page>
  );
}

export function CreatePage(): ReactNode {
  const site = useSite();
  const { status } = useSession();
  const accountId = useAccountId();
  const mayCreate = useMayCreate();
  if (site.isLoading || status === 'loading') return <PageSpinner />;
  if (mayCreate) return <Form key={accountId} />;
  return (
    <Page title={TITLE}>
      {site.data ? (
        <EmptyState
          icon={Lock}
          title="Only operators create markets here"
          titleAs="h1"
          description="Whoever runs this site chooses its questions. You can trade in any of them."
        >
          <LinkButton to={BROWSE_PATH}>Browse markets</LinkButton>
        </EmptyState>
      ) : (
        <LoadFailed titleAs="h1" error={site.error} onRetry={site.refetch} />
      )}
    </Page>
  );
}
