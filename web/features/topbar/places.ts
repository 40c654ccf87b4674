import {
  Bookmark,
  ChartPie,
  CirclePlus,
  Flame,
  LayoutGrid,
  Settings,
  type LucideIcon,
} from 'lucide-react';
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
export const CREATE: Place = { to: CREATE_PATH, label: 'Create a market', Icon: CirclePlus };
export const SETTINGS: Place = { to: '/settings', label: 'Settings', Icon: Settings };
