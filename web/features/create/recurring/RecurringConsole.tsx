import { Badge, Box, Button, Flex, Span, Text } from '@chakra-ui/react';
import { Plus, Repeat } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MAX_TEMPLATES, type Hold } from '#shared/markets/recurrence';
import { api } from '../../../data/api/client.ts';
import { useData } from '../../../data/cache/useData.ts';
import { templatesQuery, type Template } from '../../../data/queries/recurring.ts';
import { useUser } from '../../../data/session/session.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Rows } from '../../../ui/layout/Rows.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatDateTime, formatShortDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ActionButton, type Action } from '../../community/index.ts';
import { describeSchedule, PERIODS } from './describe.ts';
import { TemplateForm } from './TemplateForm.tsx';

const HOLDS: Record<Hold, string> = {
  short_of_cash: 'Waiting for cash',
  by_operator: 'Paused',
  suspended: 'Paused: its owner was suspended',
  self_excluded: 'Paused: its owner could not pay',
  not_operator: 'Paused: its owner is no operator',
};

const VERBS = {
  pause: {
    label: 'Pause',
    done: 'Paused',
    effect: 'It opens no markets until its owner resumes it. Those that are open go on.',
  },
  resume: {
    label: 'Resume',
    done: 'Resumed',
    effect:
      'It spends your cash again, at once if a market is due. Those that it missed do not open.',
  },
  delete: {
    label: 'Delete',
    done: 'Deleted',
    effect: 'It never opens a market again. Those that are open go on.',
    isSevere: true,
  },
};

function actionOn({ id: templateId, title }: Template, verb: keyof typeof VERBS): Action {
  const words = VERBS[verb];
  return {
    ...words,
    title: `${words.label} this recurring market`,
    subject: title,
    submitLabel: words.label,
    send: (reason) =>
      api.call(`POST /api/operator/recurring/:templateId/${verb}`, { templateId, reason }),
  };
}

function TemplateRow({ template }: { template: Template }): ReactNode {
  const { title, owner, hold, paused, next, lastMarketId, openedCount } = template;
  const isOwn = useUser()?.handle === owner;
  const cost = `${formatShortDollars(template.liquidity)} a ${PERIODS[template.frequency]}`;
  return (
    <Flex as="li" wrap="wrap" align="center" gap="3" py="3" borderTopWidth="1px">
      <Box flex="1 1 20rem" minW="0">
        <Text textStyle="sm" fontWeight="medium" overflowWrap="anywhere">
          <Span me="2">{title}</Span>
          {hold && (
            <Badge colorPalette={hold === 'by_operator' ? 'gray' : 'warning'}>{HOLDS[hold]}</Badge>
          )}
        </Text>
        <Prose mt="0.5" fontSize="xs">
          Ends {describeSchedule(template)} · {cost} from {isOwn ? 'your cash' : `@${owner}`}
        </Prose>
        <Prose mt="0.5" fontSize="xs">
          {!hold && `The next opens ${formatDateTime(next.opensAt)} · `}
          {plural(openedCount, 'market')} so far
          {lastMarketId && (
            <>
              {' · '}
              <AppLink to={marketPath({ id: lastMarketId })} variant="underline">
                Latest
              </AppLink>
            </>
          )}
        </Prose>
      </Box>
      <Flex gap="2">
        {(!paused || isOwn) && (
          <ActionButton action={actionOn(template, paused ? 'resume' : 'pause')} />
        )}
        <ActionButton action={actionOn(template, 'delete')} />
      </Flex>
    </Flex>
  );
}

export function RecurringConsole(): ReactNode {
  const templates = useData(templatesQuery);
  const [isAdding, setAdding] = useState(false);

  function showList(): void {
    setAdding(false);
    // The form is far longer than the list.
    scrollTo({ top: 0 });
  }

  if (isAdding) return <TemplateForm onDone={showList} />;
  const add = (
    <Button
      size="sm"
      disabled={(templates.data?.length ?? 0) >= MAX_TEMPLATES}
      onClick={() => setAdding(true)}
    >
      <Plus /> New template
    </Button>
  );
  return (
    <Panel as="section" aria-label="Recurring markets" title="Recurring markets" action={add}>
      <Prose maxW="3xl">
        A template opens a market each day, week or month, as the one before ends. The operator who
        made it funds each market and gives its result. There can be {MAX_TEMPLATES} templates.
      </Prose>
      <Loaded query={templates} what="the recurring markets" rows={2}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState
              icon={Repeat}
              title="Nothing repeats yet"
              description="Try “Will it rain on {date}?”"
              py="8"
            />
          ) : (
            <Rows aria-label="Templates">
              {all.map((template) => (
                <TemplateRow key={template.id} template={template} />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Panel>
  );
}
