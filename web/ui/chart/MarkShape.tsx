import type { ReactNode, SVGProps } from 'react';
import { colorVariable } from '../browser/colorMode.ts';
import type { Mark } from './picture.ts';

/** They differ in shape and not in colour, since green and red stand for Yes and No. */
const SHAPES: Record<Mark['kind'], string> = {
  buy: 'M0-7 7 5H-7Z',
  sell: 'M0 7 7-5H-7Z',
  note: 'M0-7 7 0 0 7-7 0Z',
};

/** Centred on `x` and `y`, or on its `viewBox` in a legend. */
export function MarkShape({
  kind,
  ...rest
}: SVGProps<SVGSVGElement> & Pick<Mark, 'kind'>): ReactNode {
  return (
    <svg overflow="visible" aria-hidden {...rest}>
      <path
        d={SHAPES[kind]}
        fill={colorVariable(kind === 'note' ? 'warning.fg' : 'fg')}
        stroke={colorVariable('bg.panel')}
        strokeWidth="2"
        strokeLinejoin="round"
      />
    </svg>
  );
}
