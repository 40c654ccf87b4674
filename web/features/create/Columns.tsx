import { Grid } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** A form's steps, and beside them what it will make. */
export function Columns({ children }: { children: ReactNode }): ReactNode {
  return (
    <Grid
      templateColumns={{
        base: 'minmax(0, 1fr)',
        md: 'minmax(0, 1fr) 19rem',
        lg: 'minmax(0, 1fr) 22.5rem',
      }}
      gap={{ base: '6', md: '4', lg: '8' }}
      alignItems="start"
    >
      {children}
    </Grid>
  );
}
