import { Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { useUpdateProfile } from '../../../data/session/session.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { profilePath } from '../../../ui/paths.ts';

export function PublicProfile({ user }: { user: UserView }): ReactNode {
  const update = useUpdateProfile();
  const isPublic = (update.isPending ? update.variables : user).publicProfile;

  function choose(publicProfile: boolean): void {
    const title = publicProfile ? 'Your profile is public' : 'Your profile is private';
    update.mutate(
      { publicProfile },
      {
        onSuccess: () => toast.success({ title }),
        onError: (error) => toast.error(describeFailure('Unable to save that', error)),
      },
    );
  }
  return (
    <Panel title="Leaderboard">
      <Flex align="center" justify="space-between" wrap="wrap" gap="3">
        <Text flex="1 1 14rem" fontSize="sm" textStyle="proportional" color="fg.muted">
          {user.publicProfile ? (
            <>
              Anyone can see your handle, profit and closed positions on the leaderboard and{' '}
              <AppLink to={profilePath(user.handle)} variant="underline">
                your profile
              </AppLink>
              . Your comments show your largest position in their market. Your cash and wallets are
              not shown.
            </>
          ) : (
            'You are off the leaderboard, have no public profile, and your comments show no position.'
          )}
        </Text>
        <Segmented
          label="Leaderboard and profile"
          options={['Public', 'Private']}
          value={isPublic ? 'Public' : 'Private'}
          onChange={(choice) => choose(choice === 'Public')}
        />
      </Flex>
    </Panel>
  );
}
