import {
  Bell,
  Eye,
  Gauge,
  KeyRound,
  ShieldCheck,
  UserRound,
  Wallet,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { PrivacySettings } from '../../community/index.ts';
import { NoticeSettings } from '../../notifications/index.ts';
import { KeySettings } from '../keys/KeySettings.tsx';
import { Appearance } from './Appearance.tsx';
import { Limits } from './limits/Limits.tsx';
import { ProfileForm } from './ProfileForm.tsx';
import { Security } from './security/Security.tsx';
import { Wallets } from './Wallets.tsx';
import { YourData } from './YourData.tsx';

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
      <Appearance />
      <YourData />
    </>
  );
}

export const SECTIONS: Section[] = [
  { label: 'Profile', Icon: UserRound, Content: Profile },
  { slug: 'privacy', label: 'Privacy', Icon: Eye, Content: PrivacySettings },
  { slug: 'security', label: 'Security', Icon: ShieldCheck, Content: Security },
  { slug: 'wallets', label: 'Wallets', Icon: Wallet, Content: Wallets },
  { slug: 'limits', label: 'Limits', Icon: Gauge, Content: Limits },
  { slug: 'notices', label: 'Notices', Icon: Bell, Content: NoticeSettings },
  { slug: 'keys', label: 'API keys', Icon: KeyRound, Content: KeySettings },
];
