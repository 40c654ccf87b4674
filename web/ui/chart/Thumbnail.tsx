import type { ReactNode } from 'react';
import { colorVariable } from '../browser/colorMode.ts';
import { geometryOf } from './geometry.ts';
import type { Picture } from './picture.ts';

/** A chart's lines alone, small enough for the button that opens it. */
export function Thumbnail({ picture }: { picture: Picture }): ReactNode {
  const { pathOf } = geometryOf(picture);
  return (
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      style={{ width: '6rem', minWidth: 0, height: '2.25rem', overflow: 'visible' }}
      aria-hidden
    >
      {picture.lines.map((line, index) => (
        <path
          key={index}
          d={pathOf(line)}
          fill="none"
          stroke={colorVariable(line.color)}
          strokeWidth="1.5"
          vectorEffect="non-scaling-stroke"
        />
      ))}
    </svg>
  );
}
