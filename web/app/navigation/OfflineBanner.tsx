import { WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsOffline } from '../../data/api/connection.ts';
import { useFiguresTime } from '../../data/offline/age.ts';
import { Strip } from '../../ui/feedback/Strip.tsx';
import { useDeviceNow } from '../../ui/hooks/useNow.ts';
import { formatTimeAgo } from '../../ui/text/format.ts';

function Banner(): ReactNode {
  const time = useFiguresTime();
  const now = useDeviceNow();
  const age = time === null ? undefined : `Figures last updated ${formatTimeAgo(time, now)}.`;
  return <Strip colorPalette="warning" icon={WifiOff} title="Hunch is offline." detail={age} />;
}

export function OfflineBanner(): ReactNode {
  const isOffline = useIsOffline();
  return <div aria-live="polite">{isOffline && <Banner />}</div>;
}
