import { Badge, Button, Flex, Stack } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { api } from '../../../../data/api/client.ts';
import { useIsOffline } from '../../../../data/api/connection.ts';
import { useSite } from '../../../../data/queries/site.ts';
import { describeFailure } from '../../../../ui/feedback/explainError.ts';
import { toast } from '../../../../ui/feedback/toast.ts';
import { Panel } from '../../../../ui/layout/Panel.tsx';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { venueName } from '../../../../venue/look.ts';
import { MailNotice } from '../../auth/MailNotice.tsx';
import { ChangeEmailButton, PendingEmail } from './EmailChange.tsx';

export function Email({ user: { email, emailVerified } }: { user: UserView }): ReactNode {
  const mail = useSite().data?.mail;
  const isOffline = useIsOffline();
  const { mutate, isPending } = useMutation({
    mutationFn: () => api.call('POST /api/user/email/verification'),
    onSuccess: () =>
      toast.success(
        mail === 'printed'
          ? { title: 'Link printed' }
          : { title: 'Link requested', description: `${venueName()} is sending it to ${email}.` },
      ),
    onError: (error) => toast.error(describeFailure('Unable to send a link', error)),
  });
  const badge = (
    <Badge colorPalette={emailVerified ? 'yes' : 'gray'}>
      {emailVerified ? 'Verified' : 'Not verified'}
    </Badge>
  );
  return (
    <Panel title="Email" action={badge}>
      <Stack gap="3">
        {mail !== 'off' && (
          <Prose>
            Security alerts and password resets go to {email}.
            {!emailVerified && ' Verify it now, so that you know they will reach you.'}
          </Prose>
        )}
        <MailNotice />
        <PendingEmail />
        <Flex wrap="wrap" gap="2">
          {!emailVerified && mail !== 'off' && (
            <Button
              variant="outline"
              disabled={isOffline}
              loading={isPending}
              loadingText="Sending..."
              onClick={() => mutate()}
            >
              Send verification link
            </Button>
          )}
          <ChangeEmailButton />
        </Flex>
      </Stack>
    </Panel>
  );
}
