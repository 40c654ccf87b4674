import { Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { ChartRange } from '#shared/markets/trading';
import { RANGE_NAMES } from '../../ui/chart/Chart.tsx';
import { MarkShape } from '../../ui/chart/MarkShape.tsx';
import { formatDateTime, formatDay } from '../../ui/text/format.ts';
import type { ChartMark } from './chartMarks.ts';

const KEYS = [
  { kind: 'buy', name: 'Bought' },
  { kind: 'sell', name: 'Sold' },
  { kind: 'note', name: 'Clarified' },
] as const;

interface ChartCaptionProps {
  range: ChartRange;
  marks: ChartMark[];
  pointedTime: number | null;
}

function describeMoment(time: number, marks: ChartMark[]): string {
  const texts = marks.filter((mark) => mark.time === time).map(({ text }) => text);
  return texts.length > 0 ? [formatDay(time), ...texts].join(' · ') : formatDateTime(time);
}

/** Always one line, so that neither marks nor pointing move the chart. */
export function ChartCaption({ range, marks, pointedTime }: ChartCaptionProps): ReactNode {
  const keys = KEYS.filter(({ kind }) => marks.some((mark) => mark.kind === kind));
  return (
    <Flex gap="2.5" textStyle="label">
      <Span truncate>
        {pointedTime === null ? RANGE_NAMES[range] : describeMoment(pointedTime, marks)}
      </Span>
      {pointedTime === null &&
        keys.map(({ kind, name }) => (
          <Flex key={kind} align="center" gap="1">
            <MarkShape kind={kind} width="12" height="12" viewBox="-7 -7 14 14" /> {name}
          </Flex>
        ))}
    </Flex>
  );
}
