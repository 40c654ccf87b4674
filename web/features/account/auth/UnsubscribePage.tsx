import { Button } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, hasCode } from '../../../data/api/client.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { LinkPage, useLinkToken } from './LinkPage.tsx';

/** It waits for a tap, since some mail scanners run the pages that they open. */
export function UnsubscribePage(): ReactNode {
  const token = useLinkToken() ?? '';
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: () => api.call('POST /api/digest/unsubscribe', { token }),
  });

  if (isSuccess || !token || hasCode(error, 'not_found')) {
    return (
      <LinkPage title={isSuccess ? 'Your digest is off' : 'This link no longer works'}>
        <Prose>
          {isSuccess
            ? 'You will get no more. Notices about your money and your account still come.'
            : 'Settings show whether your digest is on, and can turn it off.'}
        </Prose>
        <LinkButton to={settingsPath('notices')} variant="outline" size="lg">
          Open settings
        </LinkButton>
      </LinkPage>
    );
  }
  return (
    <LinkPage title="Turn off your digest">
      <Prose>You need not sign in. You can turn it on again in settings.</Prose>
      {error && <Notice status="error">{explainError(error)}</Notice>}
      <Button size="lg" loading={isPending} onClick={() => mutate()}>
        Unsubscribe
      </Button>
    </LinkPage>
  );
}
