import { Badge, Box, Flex, Heading, Span } from '@chakra-ui/react';
import { CircleCheck, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../../../data/cache/useData.ts';
import { checklistQuery } from '../../../data/queries/venue.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Rows } from '../../../ui/layout/Rows.tsx';
import { Prose } from '../../../ui/text/Prose.tsx';
import { stepsOf, type Step } from './steps.tsx';

function StepRow({ title, done, status, way }: Step): ReactNode {
  return (
    <Flex as="li" gap="3" py="4" borderTopWidth="1px">
      <Box color={done ? 'yes.fg' : 'fg.subtle'}>
        {done ? <CircleCheck size={20} /> : <CircleDashed size={20} />}
      </Box>
      <Box flex="1" minW="0">
        <Heading as="h3" size="sm">
          {title}
          <Span srOnly>{done ? ': done' : ': to do'}</Span>
        </Heading>
        <Prose mt="0.5">{status}</Prose>
        {!done && (
          <Flex wrap="wrap" gap="2" mt="3">
            {way}
          </Flex>
        )}
      </Box>
    </Flex>
  );
}

function Steps({ steps }: { steps: Step[] }): ReactNode {
  const done = steps.filter((step) => step.done).length;
  const progress = (
    <Badge colorPalette={done === steps.length ? 'yes' : 'gray'}>
      {done} of {steps.length} done
    </Badge>
  );
  return (
    <Panel title="Before real money" action={progress}>
      <Prose>Each step ticks itself when it is true, and comes back if it stops being so.</Prose>
      <Rows>
        {steps.map((step) => (
          <StepRow key={step.title} {...step} />
        ))}
      </Rows>
    </Panel>
  );
}

export function Checklist(): ReactNode {
  return (
    <Loaded query={useData(checklistQuery)} what="the checklist" rows={6} rowHeight="20">
      {(checklist) => <Steps steps={stepsOf(checklist)} />}
    </Loaded>
  );
}
