import { Badge, Box, Button, Flex, Span, Stack } from '@chakra-ui/react';
import { Plus, Ticket } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { SignUpMode } from '#shared/venue/invitations';
import type { InvitationView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { usePagedData } from '../../../data/cache/useData.ts';
import { useSite } from '../../../data/queries/site.ts';
import { invitationsQuery } from '../../../data/queries/venue.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Rows } from '../../../ui/layout/Rows.tsx';
import { formatCount, formatDateTime } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ActionButton, type Action } from '../../community/index.ts';
import { InvitationSheet } from './InvitationSheet.tsx';

const MODES = {
  open: {
    title: 'Sign-up is open',
    meaning: 'Anyone can make an account. Invitations are not asked for, and none is used up.',
    label: 'Open sign-up',
  },
  invite_only: {
    title: 'Sign-up is by invitation',
    meaning:
      "A new account needs an invitation, and a trader's referral link is not one. Existing accounts stay, and visitors can still read markets.",
    label: 'Require invitations',
  },
};

const ENDINGS = { used_up: 'Used up', expired: 'Expired', revoked: 'Revoked' };

function switchTo(mode: SignUpMode): Action {
  const { title, meaning, label } = MODES[mode];
  return {
    label,
    title: label,
    subject: 'Every new account',
    effect: meaning,
    submitLabel: label,
    done: title,
    send: (reason) => api.call('PUT /api/operator/sign-up', { mode, reason }),
  };
}

const revoke = ({ id, code }: InvitationView): Action => ({
  label: 'Revoke',
  title: 'Revoke this invitation',
  subject: code,
  effect: 'Its code and link stop working. The accounts that it let in stay.',
  submitLabel: 'Revoke invitation',
  done: 'Invitation revoked',
  isSevere: true,
  send: (reason) => api.call('POST /api/operator/invitations/:id/revoke', { id, reason }),
});

function InvitationRow({ invitation }: { invitation: InvitationView }): ReactNode {
  const { code, link, note, uses, maxUses, status, expiresAt } = invitation;
  const expiry = expiresAt === null ? 'Never expires' : `Expires ${formatDateTime(expiresAt)}`;
  return (
    <Flex as="li" align="center" wrap="wrap" columnGap="3" rowGap="2" py="3" borderTopWidth="1px">
      <Box flex="1 1 16rem" minW="0">
        <Flex align="center" gap="2">
          <Span fontFamily="mono" fontWeight="semibold" userSelect="all">
            {code}
          </Span>
          {status !== 'open' && <Badge size="sm">{ENDINGS[status]}</Badge>}
        </Flex>
        <Prose color="fg">{note}</Prose>
        <Prose fontSize="xs">
          {formatCount(uses)} of {formatCount(maxUses)} used{status === 'open' && ` · ${expiry}`}
        </Prose>
      </Box>
      {status === 'open' && (
        <Flex gap="2">
          <CopyButton value={link} label="Copy link" />
          <ActionButton action={revoke(invitation)} />
        </Flex>
      )}
    </Flex>
  );
}

export function Invitations(): ReactNode {
  const mode = useSite().data?.signUp;
  const list = usePagedData(invitationsQuery);
  const [isInviting, setInviting] = useState(false);
  const invite = (
    <Button size="sm" onClick={() => setInviting(true)}>
      <Plus /> New invitation
    </Button>
  );
  return (
    <Stack gap="4">
      {mode && (
        <Panel title={MODES[mode].title}>
          <Prose mb="3">{MODES[mode].meaning}</Prose>
          <ActionButton action={switchTo(mode === 'open' ? 'invite_only' : 'open')} />
        </Panel>
      )}
      <Panel title="Invitations" action={invite}>
        <Loaded query={list} what="the invitations">
          {(invitations) =>
            invitations.length === 0 ? (
              <EmptyState icon={Ticket} title="No invitations yet" py="8" />
            ) : (
              <Rows>
                {invitations.map((invitation) => (
                  <InvitationRow key={invitation.id} invitation={invitation} />
                ))}
              </Rows>
            )
          }
        </Loaded>
        <ShowMore list={list}>Show more</ShowMore>
      </Panel>
      {isInviting && <InvitationSheet onClose={() => setInviting(false)} />}
    </Stack>
  );
}
