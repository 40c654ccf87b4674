import type { ReactNode } from 'react';
import { consolePath } from '#shared/operator-queues';
import { useData } from '../../../data/cache/useData.ts';
import { checklistQuery } from '../../../data/queries/venue.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { plural } from '../../../ui/text/plural.ts';

export function SetUpReminder(): ReactNode {
  const checklist = useData(checklistQuery).data;
  if (!checklist) return null;
  const left = Object.values(checklist).filter(({ done }) => !done);
  // A host may keep the standard look for good.
  if (left.every((step) => step === checklist.look)) return null;
  return (
    <Notice status="info" mb="4">
      {plural(left.length, 'step')} left before real money.{' '}
      <AppLink to={consolePath('checklist')} variant="underline">
        Open the checklist
      </AppLink>
    </Notice>
  );
}
