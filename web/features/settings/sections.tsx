import { Bell, KeyRound, UserRound, Wallet, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { Panel } from '../../ui/Panel.tsx';
import { KeySettings } from '../keys/index.ts';
import { NoticeSettings } from '../notices/index.ts';
import { WalletSettings } from '../wallet/index.ts';
import { Appearance } from './Appearance.tsx';
import { ProfileForm } from './ProfileForm.tsx';
import { PublicProfile } from './PublicProfile.tsx';

export interface Section {
  /** What follows `/settings/` in its address. The first section has none. */
  slug?: string;
  label: string;
  Icon: LucideIcon;
  /** One or more panels. */
  Content: (props: { user: UserView }) => ReactNode;
}

function Profile({ user }: { user: UserView }): ReactNode {
  return (
    <>
      <Panel title="Profile">
        <ProfileForm user={user} />
      </Panel>
      <PublicProfile user={user} />
      <Appearance />
    </>
  );
}

export const SECTIONS: Section[] = [
  { label: 'Profile', Icon: UserRound, Content: Profile },
  { slug: 'wallets', label: 'Wallets', Icon: Wallet, Content: WalletSettings },
  { slug: 'notices', label: 'Notices', Icon: Bell, Content: NoticeSettings },
  { slug: 'keys', label: 'API keys', Icon: KeyRound, Content: KeySettings },
];
