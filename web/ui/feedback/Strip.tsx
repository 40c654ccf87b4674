import { Box, Span, type BoxProps } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageWidth } from '../layout/Page.tsx';

interface StripProps extends BoxProps {
  icon: LucideIcon;
  title: string;
  detail?: string;
}

/** A line across the page about the app as a whole. Its children are its buttons. */
export function Strip({ icon: Icon, title, detail, children, ...rest }: StripProps): ReactNode {
  return (
    <Box bg="colorPalette.subtle" color="colorPalette.fg" {...rest}>
      <PageWidth display="flex" alignItems="center" justifyContent="center" gap="1.5" py="1.5">
        <Icon size={14} style={{ flexShrink: 0 }} />
        <Span textStyle="xs" fontVariantNumeric="normal">
          <Span fontWeight="semibold">{title}</Span> {detail}
        </Span>
        {children}
      </PageWidth>
    </Box>
  );
}
