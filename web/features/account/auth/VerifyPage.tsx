import type { ReactNode } from 'react';
import { api, hasCode } from '../../../data/api/client.ts';
import { defineQuery } from '../../../data/cache/defineQuery.ts';
import { useData } from '../../../data/cache/useData.ts';
import { refreshSecurity } from '../../../data/queries/security.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { PageSpinner } from '../../../ui/feedback/PageSpinner.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { LinkPage, useLinkToken } from './LinkPage.tsx';

/** Whether the link still worked. */
async function verify(token: string | undefined): Promise<boolean> {
  if (!token) return false;
  try {
    await api.call('POST /api/auth/verify', { token });
  } catch (error) {
    if (hasCode(error, 'link_expired') || hasCode(error, 'invalid')) return false;
    throw error;
  }
  refreshSecurity();
  return true;
}

const verificationQuery = defineQuery({
  scope: 'public',
  key: ['verification'],
  fetch: ({ token }: { token: string | undefined }) => verify(token),
  // So that the link is spent once, however often the page is drawn or refreshed.
  staleTime: 'static',
});

export function VerifyPage(): ReactNode {
  const { data: worked, error, refetch } = useData(verificationQuery, { token: useLinkToken() });

  if (error) {
    return (
      <LinkPage title="Verify your email">
        <LoadFailed title="Unable to check the link" error={error} onRetry={refetch} py="4" />
      </LinkPage>
    );
  }
  if (worked === undefined) return <PageSpinner />;
  return (
    <LinkPage title={worked ? 'Your email is verified' : 'This link no longer works'}>
      <Prose>
        {worked
          ? 'Security alerts and password resets will reach you there.'
          : 'It has expired or was already used. Settings show whether your address is verified.'}
      </Prose>
      <LinkButton to={worked ? '/' : settingsPath('security')} size="lg">
        {worked ? 'Go to markets' : 'Open settings'}
      </LinkButton>
    </LinkPage>
  );
}
