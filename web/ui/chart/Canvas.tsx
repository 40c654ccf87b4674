import { Box } from '@chakra-ui/react';
import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { useColorMode } from '../colorMode.ts';
import { Plot, type Picture } from './plot.ts';

export interface CanvasProps {
  /** Keep it the same object until it changes. */
  picture: Picture;
  /** The time under the crosshair, or null when there is none. */
  onPoint: (time: number | null) => void;
}

export default function Canvas({ picture, onPoint }: CanvasProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot>(null);
  const colorMode = useColorMode();

  useEffect(() => {
    const created = container.current && new Plot(container.current);
    plot.current = created;
    return () => created?.remove();
  }, []);

  useEffect(() => plot.current?.draw(picture), [picture, colorMode]);

  function point({ clientX, currentTarget }: PointerEvent): void {
    const time = plot.current?.pointAt(clientX - currentTarget.getBoundingClientRect().left);
    onPoint(time === undefined ? null : Math.min(Math.max(time, picture.from), picture.to));
  }

  function leave(): void {
    plot.current?.stopPointing();
    onPoint(null);
  }

  return (
    <Box
      ref={container}
      position="absolute"
      inset="0"
      cursor="crosshair"
      userSelect="none"
      // A finger moves the crosshair at once when it goes sideways, and otherwise scrolls the page.
      touchAction="pan-y pinch-zoom"
      css={{ '& > *': { pointerEvents: 'none' }, '& a': { pointerEvents: 'auto' } }}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={leave}
    />
  );
}
