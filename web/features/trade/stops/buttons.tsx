import { Button, Span, type ButtonProps } from '@chakra-ui/react';
import { Shield, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { STOP_NAMES } from '#shared/markets/stops';
import type { PositionView, StopView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { openStopsQuery, useCancelStop } from '../../../data/queries/stops.ts';
import { CancelButton } from '../../../ui/buttons/CancelButton.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { formatTickCents } from '../../../ui/text/format.ts';

/** Tinted once the position has a stop. */
export function StopButton({
  held,
  children,
  ...rest
}: ButtonProps & { held: PositionView }): ReactNode {
  const isGuarded = useData(openStopsQuery).data?.some(({ positionId }) => positionId === held.id);
  return (
    <Button
      variant={isGuarded ? 'surface' : 'outline'}
      colorPalette={isGuarded ? 'brand' : 'gray'}
      title={isGuarded ? 'This position has a stop' : 'Set a stop-loss or take-profit'}
      fontVariantNumeric="normal"
      {...rest}
    >
      {isGuarded ? <ShieldCheck /> : <Shield />}
      {children ?? <Span>Stop</Span>}
    </Button>
  );
}

export function CancelStopButton({ stop }: { stop: StopView }): ReactNode {
  const { mutateAsync } = useCancelStop();
  const name = STOP_NAMES[stop.kind];

  async function cancel(): Promise<void> {
    const { status } = await mutateAsync(stop.id);
    if (status === 'fired') toast.info({ title: 'The stop had already fired' });
    else toast.success({ title: `${name} cancelled` });
  }

  return (
    <CancelButton
      label={`Cancel ${name.toLowerCase()} at ${formatTickCents(stop.triggerPrice)}`}
      what="the stop"
      cancel={cancel}
    />
  );
}
