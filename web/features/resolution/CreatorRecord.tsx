import { Badge, Flex, Span, type FlexProps } from '@chakra-ui/react';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../../data/cache/useData.ts';
import { creatorRecordQuery } from '../../data/queries/resolution.ts';
import { plural } from '../../ui/text/plural.ts';

interface CreatorRecordProps extends FlexProps {
  handle: string;
  /** For someone who may never have made a market. */
  hidesEmpty?: boolean;
}

/** How a creator's proposed results have fared. */
export function CreatorRecord({ handle, hidesEmpty, ...rest }: CreatorRecordProps): ReactNode {
  const { data: record } = useData(creatorRecordQuery, { handle });
  if (!record) return null;
  const { stood, overturned, trusted, isOperator } = record;
  const isEmpty = stood + overturned === 0;
  if (isEmpty && hidesEmpty && !trusted) return null;
  return (
    <Flex
      wrap="wrap"
      align="center"
      columnGap="2"
      rowGap="1"
      textStyle="xs"
      color="fg.muted"
      {...rest}
    >
      {isEmpty ? (
        <span>No past results on record</span>
      ) : (
        <span>
          {plural(stood, 'result')} stood ·{' '}
          <Span color={overturned > 0 ? 'warning.fg' : undefined}>
            {overturned.toLocaleString('en-US')} overturned
          </Span>
        </span>
      )}
      {trusted && (
        <Badge size="sm" colorPalette="brand">
          <ShieldCheck size={12} /> Trusted creator
        </Badge>
      )}
      {isOperator && <Badge size="sm">Operator</Badge>}
    </Flex>
  );
}
