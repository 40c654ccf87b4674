import { Box } from '@chakra-ui/react';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FreezeCause } from '#shared/controls';
import { api } from '../../../data/api/client.ts';
import { useData } from '../../../data/cache/useData.ts';
import { freezeQuery } from '../../../data/queries/operator.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { formatDateTime } from '../../../ui/text/format.ts';
import { venueName } from '../../../venue/look.ts';
import { ActionButton, type Action } from '../../community/index.ts';

const TITLES: Record<FreezeCause, string> = {
  shortfall: `${venueName()} has halted trading and withdrawals: the reserves fell short`,
  restore: `${venueName()} is checking a restored backup against the chain. Withdrawals will resume by themselves`,
};

const RESUME: Action = {
  label: 'Resume',
  title: 'Resume trading and withdrawals',
  subject: 'Every market and account',
  effect: `${venueName()} checks the reserves once more, then takes orders and pays the waiting withdrawals. Find out first why they fell short: whoever took money once may still have the key.`,
  submitLabel: 'Resume trading and withdrawals',
  done: `${venueName()} has resumed`,
  send: (reason) => api.call('POST /api/operator/freeze/lift', { reason }),
};

export function FreezeNotice({ cause }: { cause: FreezeCause }): ReactNode {
  const { data: freeze, error } = useData(freezeQuery);
  const mayResume = cause === 'shortfall' && freeze?.obstacle === null;
  const status = freeze
    ? `Since ${formatDateTime(freeze.since)}. ${freeze.obstacle ?? 'The books and the chain agree again.'}`
    : 'Comparing the books with the chain...';
  return (
    <Box mb="3">
      <Notice
        status={cause === 'shortfall' ? 'error' : 'warning'}
        title={TITLES[cause]}
        action={
          mayResume && (
            <ActionButton action={RESUME} variant="solid" colorPalette="brand">
              <Play />
            </ActionButton>
          )
        }
      >
        {error ? `Unable to find out what is in the way. ${venueName()} will ask again.` : status}
      </Notice>
    </Box>
  );
}
