import {
  Bell,
  Bookmark,
  ChartPie,
  CirclePlus,
  Flame,
  LayoutGrid,
  Settings,
  Shield,
  ShieldCheck,
  Trophy,
  type LucideIcon,
} from 'lucide-react';
import { INBOX_PATH } from '#shared/accounts/notices';
import type { UserView } from '#shared/views';
import { BROWSE_PATH, CREATE_PATH } from '../../ui/paths.ts';

export interface Place {
  to: string;
  label: string;
  Icon: LucideIcon;
}

export const TRENDING: Place = { to: '/', label: 'Trending', Icon: Flame };
export const MARKETS: Place = { to: BROWSE_PATH, label: 'Markets', Icon: LayoutGrid };
export const WATCHLIST: Place = { to: '/watchlist', label: 'Watchlist', Icon: Bookmark };
export const PORTFOLIO: Place = { to: '/portfolio', label: 'Portfolio', Icon: ChartPie };
export const NOTICES: Place = { to: INBOX_PATH, label: 'Notices', Icon: Bell };
export const CREATE: Place = { to: CREATE_PATH, label: 'Create a market', Icon: CirclePlus };
export const SETTINGS: Place = { to: '/settings', label: 'Settings', Icon: Settings };
export const RESERVES: Place = { to: '/reserves', label: 'Reserves', Icon: ShieldCheck };
export const LEADERBOARD: Place = { to: '/leaderboard', label: 'Leaderboard', Icon: Trophy };

export function consoleOf(user: UserView | null): Place[] {
  return user?.role === 'operator'
    ? [{ to: '/operator', label: 'Operator console', Icon: Shield }]
    : [];
}
