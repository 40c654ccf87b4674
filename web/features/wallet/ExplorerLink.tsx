import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { explorerUrl } from '#shared/custody/clusters';
import { useSite } from '../../data/queries/site.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';

/** Nothing on the local chain, which no explorer can see. */
export function ExplorerLink({ kind, id }: { kind: 'tx' | 'address'; id: string }): ReactNode {
  const cluster = useSite().data?.cluster;
  const url = cluster && explorerUrl(cluster, kind, id);
  if (!url) return null;
  return (
    <LinkButton to={url} size="sm" variant="outline">
      <ExternalLink /> View on explorer
    </LinkButton>
  );
}
