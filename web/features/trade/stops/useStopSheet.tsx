import { useState, type ReactNode } from 'react';
import type { PositionView } from '#shared/views';
import { lazyDialog } from '../../../ui/lazy.tsx';
import type { StopSheetProps } from './StopSheet.tsx';

const StopSheet = lazyDialog<StopSheetProps>(
  async () => (await import('./StopSheet.tsx')).StopSheet,
);

export interface StopSetter {
  open: (held: PositionView) => void;
  /** Draw it outside any form, which would otherwise take its submission for its own. */
  sheet: ReactNode;
}

export function useStopSheet(): StopSetter {
  const [shown, setShown] = useState<{ held: PositionView; open: boolean; key: number }>();
  return {
    open: (held) => setShown({ held, open: true, key: (shown?.key ?? 0) + 1 }),
    sheet: shown && (
      <StopSheet
        key={shown.key}
        held={shown.held}
        open={shown.open}
        onClose={() => setShown({ ...shown, open: false })}
      />
    ),
  };
}
