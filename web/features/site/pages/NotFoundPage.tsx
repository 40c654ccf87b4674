import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { browsePath } from '../../../ui/paths.ts';

const TITLE = '404 Page Not Found';

export function NotFoundPage(): ReactNode {
  return (
    <Page title={TITLE}>
      <EmptyState
        py="24"
        icon={Compass}
        titleAs="h1"
        title={TITLE}
        description="There is nothing at this address. The link may be mistyped or cut short."
      >
        <LinkButton to="/">Back to Markets</LinkButton>
        <LinkButton to={browsePath({ sort: 'new' })} variant="outline">
          See what is new
        </LinkButton>
      </EmptyState>
    </Page>
  );
}
