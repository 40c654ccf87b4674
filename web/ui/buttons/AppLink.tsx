import { Link, type LinkProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';

export interface Destination {
  /** A path in the app, or another site's URL, which opens in a new tab. */
  to: string;
}

export function anchorTo(to: string, children: ReactNode): ReactNode {
  const elsewhere = /^https?:/i.test(to) ? { target: '_blank', rel: 'noreferrer' } : {};
  return (
    <RouterLink to={to} {...elsewhere}>
      {children}
    </RouterLink>
  );
}

/** Inside a sentence use `variant="underline"`, so that colour is not the only sign of a link. */
export function AppLink({ to, children, ...rest }: LinkProps & Destination): ReactNode {
  return (
    <Link asChild {...rest}>
      {anchorTo(to, children)}
    </Link>
  );
}
