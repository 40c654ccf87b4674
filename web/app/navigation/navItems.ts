import {
  Bell,
  Bookmark,
  ChartPie,
  CirclePlus,
  Flame,
  Gift,
  LayoutGrid,
  Settings,
  Shield,
  ShieldCheck,
  Trophy,
  Users,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { INBOX_PATH } from '#shared/accounts/notices';
import type { UserView } from '#shared/views';
import { ConsoleBadge } from '../../features/admin/index.ts';
import { BROWSE_PATH, CREATE_PATH } from '../../ui/paths.ts';

export interface NavItem {
  to: string;
  label: string;
  Icon: LucideIcon;
  Badge?: ComponentType<{ ms: string }>;
}

export const TRENDING: NavItem = { to: '/', label: 'Trending', Icon: Flame };
export const MARKETS: NavItem = { to: BROWSE_PATH, label: 'Markets', Icon: LayoutGrid };
export const WATCHLIST: NavItem = { to: '/watchlist', label: 'Watchlist', Icon: Bookmark };
export const FOLLOWING: NavItem = { to: '/following', label: 'Following', Icon: Users };
export const PORTFOLIO: NavItem = { to: '/portfolio', label: 'Portfolio', Icon: ChartPie };
export const NOTICES: NavItem = { to: INBOX_PATH, label: 'Notices', Icon: Bell };
export const CREATE: NavItem = { to: CREATE_PATH, label: 'Create a market', Icon: CirclePlus };
export const SETTINGS: NavItem = { to: '/settings', label: 'Settings', Icon: Settings };
export const RESERVES: NavItem = { to: '/reserves', label: 'Reserves', Icon: ShieldCheck };
export const LEADERBOARD: NavItem = { to: '/leaderboard', label: 'Leaderboard', Icon: Trophy };
export const REWARDS: NavItem = { to: '/rewards', label: 'Rewards', Icon: Gift };

export function adminItemsOf(user: UserView | null): NavItem[] {
  return user?.role === 'operator'
    ? [{ to: '/operator', label: 'Operator console', Icon: Shield, Badge: ConsoleBadge }]
    : [];
}
