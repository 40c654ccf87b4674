import type { ReactNode } from 'react';
import { Small } from './Finding.tsx';

/** The server names it, so only its reader can tell that the leaf is not somebody else's. */
export function FormerEmail({ email }: { email: string | undefined }): ReactNode {
  if (!email) return null;
  return (
    <Small>It is counted under {email}. That is right only if this was your address then.</Small>
  );
}
