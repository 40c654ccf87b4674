import type { ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { NeedsConnection } from '../../../../ui/feedback/NeedsConnection.tsx';
import { PasskeySettings } from '../../passkeys/PasskeySettings.tsx';
import { Email } from './Email.tsx';
import { Password } from './Password.tsx';
import { Sessions } from './Sessions.tsx';
import { TwoFactor } from './TwoFactor.tsx';

export function Security({ user }: { user: UserView }): ReactNode {
  return (
    <>
      <NeedsConnection action="Changing these" />
      <PasskeySettings user={user} />
      <TwoFactor user={user} />
      <Password user={user} />
      <Email user={user} />
      <Sessions />
    </>
  );
}
