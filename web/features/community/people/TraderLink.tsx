import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { profilePath } from '../../../ui/paths.ts';

/** For a row that is a flex container. */
export function TraderLink({ handle, demo }: { handle: string; demo: boolean }): ReactNode {
  return (
    <>
      <AppLink
        to={profilePath(handle)}
        display="block"
        minW="0"
        truncate
        fontWeight="semibold"
        textStyle="proportional"
      >
        {handle}
      </AppLink>
      {demo && <Badge size="sm">Demo</Badge>}
    </>
  );
}
