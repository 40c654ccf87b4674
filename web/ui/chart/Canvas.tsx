import { Box } from '@chakra-ui/react';
import { useEffect, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { useColorMode } from '../browser/colorMode.ts';
import { Plot, type Picture } from './plot.ts';

export interface CanvasProps {
  /** Keep it the same object until it changes. */
  picture: Picture;
  /** The time under the crosshair, or null when there is none. */
  onPoint: (time: number | null) => void;
}

export default function Canvas({ picture, onPoint }: CanvasProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<Plot>();
  const colorMode = useColorMode();

  useEffect(() => {
    if (!container.current) return;
    const created = new Plot(container.current);
    // Its canvases are set up in one frame and its lines drawn in a later one, so neither is long.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => setPlot(created));
    });
    return () => {
      cancelAnimationFrame(frame);
      created.remove();
    };
  }, []);

  useEffect(() => plot?.draw(picture), [plot, picture, colorMode]);

  function point({ clientX, currentTarget }: PointerEvent): void {
    const time = plot?.pointAt(clientX - currentTarget.getBoundingClientRect().left);
    onPoint(time === undefined ? null : Math.min(Math.max(time, picture.from), picture.to));
  }

  function leave(): void {
    plot?.stopPointing();
    onPoint(null);
  }

  return (
    <Box
      ref={container}
      aria-busy={!plot}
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
