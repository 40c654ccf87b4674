import { Box, type BoxProps } from '@chakra-ui/react';
import { useEffect, type ReactNode } from 'react';
import { useLook } from '../../venue/useLook.ts';

/** The page's width and side margins, clear of a notch. The top bar and footers line up with it. */
export function PageWidth(props: BoxProps): ReactNode {
  const gutter = (least: string): string =>
    `max(${least}, env(safe-area-inset-left), env(safe-area-inset-right))`;
  return (
    <Box
      w="full"
      maxW="page"
      mx="auto"
      px={{ base: gutter('1rem'), md: gutter('1.5rem') }}
      {...props}
    />
  );
}

interface PageProps extends BoxProps {
  /** Names the browser's tab. The screen draws its own heading. */
  title?: string;
}

export function Page({ title, ...rest }: PageProps): ReactNode {
  const { name } = useLook();
  useEffect(() => {
    document.title = title ? `${title} · ${name}` : name;
  }, [title, name]);
  return <PageWidth pt={{ base: '5', md: '8' }} pb="16" {...rest} />;
}
