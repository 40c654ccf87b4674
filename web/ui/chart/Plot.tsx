import { Box } from '@chakra-ui/react';
import { least } from 'd3-array';
import { memo, useId, useMemo, useState, type PointerEvent, type ReactNode } from 'react';
import { colorVariable } from '../browser/colorMode.ts';
import { geometryOf, type Geometry } from './geometry.ts';
import { MarkShape } from './MarkShape.tsx';
import type { Picture } from './picture.ts';

export interface PlotProps {
  /** Keep it the same object until it changes. */
  picture: Picture;
  /** The time under the crosshair, which is a mark's own when near one, or null when there is none. */
  onPoint: (time: number | null) => void;
}

interface DrawingProps {
  picture: Picture;
  geometry: Geometry;
}

const SNAP_PIXELS = 12;
const percent = (at: number): string => `${at.toFixed(2)}%`;

function Axes({ timeTicks, valueTicks }: Geometry): ReactNode {
  return (
    <g fill={colorVariable('fg.subtle')}>
      {valueTicks.map(({ at, label }) => (
        <svg key={at} y={percent(at)} overflow="visible">
          <line x2="100%" stroke={colorVariable('border.emphasized')} strokeDasharray="1 3" />
          <text x="100%" dx="8" dy="4">
            {label}
          </text>
        </svg>
      ))}
      {timeTicks.map(({ at, label }) => (
        <text key={at} x={percent(at)} y="100%" dy="16" textAnchor="middle">
          {label}
        </text>
      ))}
    </g>
  );
}

function Lines({ picture: { lines }, geometry }: DrawingProps): ReactNode {
  const fade = useId();
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible">
      {lines.map((line, index) => {
        const [color, path] = [colorVariable(line.color), geometry.pathOf(line)];
        return (
          <g key={index}>
            {/* Several tinted areas would muddy each other. */}
            {lines.length === 1 && path && (
              <>
                <linearGradient id={fade} x2="0" y2="1">
                  <stop stopColor={color} stopOpacity="0.25" />
                  <stop offset="1" stopColor={color} stopOpacity="0" />
                </linearGradient>
                <path d={`${path}V100H0Z`} fill={`url(#${fade})`} />
              </>
            )}
            <path
              data-line
              d={path}
              fill="none"
              stroke={color}
              strokeWidth="2"
              strokeLinejoin="round"
              vectorEffect="non-scaling-stroke"
            />
          </g>
        );
      })}
    </svg>
  );
}

const Drawing = memo(function Drawing({ picture, geometry }: DrawingProps): ReactNode {
  const { x, y } = geometry;
  return (
    <>
      <Axes {...geometry} />
      <Lines picture={picture} geometry={geometry} />
      {picture.marks?.map(({ kind, time, value }, index) => (
        <svg key={index} x={percent(x(time))} overflow="visible" data-mark={kind}>
          {value === undefined && (
            <line y2="100%" stroke={colorVariable('border.control')} strokeDasharray="3 3" />
          )}
          <MarkShape kind={kind} y={percent(value === undefined ? 0 : y(value))} />
        </svg>
      ))}
    </>
  );
});

function Crosshair({ picture, geometry, time }: DrawingProps & { time: number }): ReactNode {
  return (
    <svg x={percent(geometry.x(time))} overflow="visible">
      <line y2="100%" stroke={colorVariable('border.control')} />
      {picture.lines.map(({ color, steps }, index) => {
        const step = steps.findLast((each) => each.time <= time);
        if (!step) return null;
        const cy = percent(geometry.y(step.value));
        return <circle key={index} cy={cy} r="4" fill={colorVariable(color)} />;
      })}
    </svg>
  );
}

/** It always shows its whole range, and leaves every gesture but a sideways one to the page. */
export function Plot({ picture, onPoint }: PlotProps): ReactNode {
  const geometry = useMemo(() => geometryOf(picture), [picture]);
  const [pointed, setPointed] = useState<number | null>(null);
  const longestLabel = Math.max(3, ...geometry.valueTicks.map(({ label }) => label.length));

  function pointAt(time: number | null): void {
    setPointed(time);
    onPoint(time);
  }

  function follow({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const pixelsTo = ({ time }: { time: number }): number =>
      Math.abs(left + (width * geometry.x(time)) / 100 - clientX);
    const nearest = least(picture.marks ?? [], pixelsTo);
    if (nearest && pixelsTo(nearest) <= SNAP_PIXELS) pointAt(nearest.time);
    else pointAt(geometry.timeAt((100 * (clientX - left)) / width));
  }

  return (
    <Box
      position="absolute"
      inset="0.5rem 0 1.25rem"
      style={{ right: 10 + 7 * longestLabel }}
      fontSize="11px"
      cursor="crosshair"
      userSelect="none"
      touchAction="pan-y pinch-zoom"
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerLeave={() => pointAt(null)}
    >
      <svg width="100%" height="100%" overflow="visible" aria-hidden>
        <Drawing picture={picture} geometry={geometry} />
        {pointed !== null && <Crosshair picture={picture} geometry={geometry} time={pointed} />}
      </svg>
    </Box>
  );
}
