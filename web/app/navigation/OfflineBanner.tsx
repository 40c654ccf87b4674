import { Span } from '@chakra-ui/react';
import { WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsOffline } from '../../data/api/connection.ts';
import { useFiguresTime } from '../../data/offline/age.ts';
import { useDeviceNow } from '../../ui/hooks/useNow.ts';
import { formatTimeAgo } from '../../ui/text/format.ts';
import { venueName } from '../../venue/look.ts';
import { StatusPill } from './StatusPill.tsx';

function Banner(): ReactNode {
  const time = useFiguresTime();
  const now = useDeviceNow();
  const age = time === null ? undefined : `Figures last updated ${formatTimeAgo(time, now)}.`;
  return (
    <StatusPill>
      <WifiOff size={14} />
      <span>
        <Span fontWeight="semibold">{venueName()} is offline.</Span> {age}
      </span>
    </StatusPill>
  );
}

export function OfflineBanner(): ReactNode {
  const isOffline = useIsOffline();
  return (
    <div aria-live="polite" data-unsaved>
      {isOffline && <Banner />}
    </div>
  );
}
