import { Box, Flex } from '@chakra-ui/react';
import { Suspense, useLayoutEffect, useRef, type ReactNode } from 'react';
import { NavigationType, Outlet, useLocation, useNavigationType } from 'react-router-dom';
import { ErrorBoundary } from './ErrorBoundary.tsx';

/** A new page opens at its top. Going back is left to the browser, which knows the old place. */
function useScrollToTop(pathname: string): void {
  const navigation = useNavigationType();
  const shown = useRef(pathname);
  useLayoutEffect(() => {
    if (pathname !== shown.current && navigation !== NavigationType.Pop) window.scrollTo(0, 0);
    shown.current = pathname;
  }, [pathname, navigation]);
}

/** What surrounds every screen. */
export function Shell(): ReactNode {
  const { pathname } = useLocation();
  useScrollToTop(pathname);
  return (
    <Flex direction="column" minH="100dvh">
      <Box as="main" id="main" flex="1">
        <ErrorBoundary resetKey={pathname}>
          <Suspense>
            <Outlet />
          </Suspense>
        </ErrorBoundary>
      </Box>
    </Flex>
  );
}
