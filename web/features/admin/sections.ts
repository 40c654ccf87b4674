import {
  ChartCandlestick,
  ChartColumn,
  FileUp,
  Flag,
  Gavel,
  Gift,
  Landmark,
  ListChecks,
  Palette,
  Scale,
  Repeat,
  ScanSearch,
  ScrollText,
  Ticket,
  Tags,
  Trophy,
  Users,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { lazyComponent, type LazyComponent } from '../../ui/lazy.tsx';
import { CategoriesConsole, ImportConsole } from '../catalogue/index.ts';
import { RecurringConsole } from '../create/index.ts';

export const GROUPS = ['Run', 'Support', 'Fill', 'Set up'] as const;

export interface Section {
  /** Its address is `/operator?tab=` and this. */
  tab: string;
  group: (typeof GROUPS)[number];
  label: string;
  Icon: LucideIcon;
  Content: LazyComponent<object>;
}

function section(
  group: Section['group'],
  tab: string,
  label: string,
  Icon: LucideIcon,
  load: () => Promise<ComponentType>,
): Section {
  return { group, tab, label, Icon, Content: lazyComponent(load) };
}

export const FIRST_SECTION = section(
  'Run',
  'business',
  'Business',
  ChartColumn,
  async () => (await import('./business/Business.tsx')).Business,
);

/** In the order in which each group lists them. */
export const SECTIONS: Section[] = [
  FIRST_SECTION,
  section('Run', 'markets', 'Markets', Gavel, async () => (await import('./Markets.tsx')).Markets),
  section(
    'Run',
    'money',
    'Money',
    Landmark,
    async () => (await import('./treasury/Money.tsx')).Money,
  ),
  section('Run', 'log', 'Log', ScrollText, async () => (await import('./Log.tsx')).Log),

  section(
    'Support',
    'accounts',
    'Accounts',
    Users,
    async () => (await import('./Accounts.tsx')).Accounts,
  ),
  section(
    'Support',
    'deposits',
    'Deposits',
    ScanSearch,
    async () => (await import('./support/DepositTrace.tsx')).DepositTrace,
  ),
  section(
    'Support',
    'reports',
    'Reports',
    Flag,
    async () => (await import('./Reports.tsx')).Reports,
  ),

  { group: 'Fill', tab: 'import', label: 'Import', Icon: FileUp, Content: ImportConsole },
  { group: 'Fill', tab: 'recurring', label: 'Recurring', Icon: Repeat, Content: RecurringConsole },
  section(
    'Fill',
    'sports',
    'Sports',
    Trophy,
    async () => (await import('./sports/SportsConsole.tsx')).SportsConsole,
  ),
  section(
    'Fill',
    'prices',
    'Prices',
    ChartCandlestick,
    async () => (await import('./prices/PricesConsole.tsx')).PricesConsole,
  ),
  section(
    'Fill',
    'rewards',
    'Rewards',
    Gift,
    async () => (await import('./rewards/RewardsConsole.tsx')).RewardsConsole,
  ),

  section(
    'Set up',
    'checklist',
    'Checklist',
    ListChecks,
    async () => (await import('./venue/Checklist.tsx')).Checklist,
  ),
  section(
    'Set up',
    'venue',
    'Name and look',
    Palette,
    async () => (await import('./venue/Venue.tsx')).Venue,
  ),
  section(
    'Set up',
    'invitations',
    'Invitations',
    Ticket,
    async () => (await import('./venue/Invitations.tsx')).Invitations,
  ),
  section(
    'Set up',
    'legal',
    'Legal pages',
    Scale,
    async () => (await import('./venue/LegalPages.tsx')).LegalPages,
  ),
  {
    group: 'Set up',
    tab: 'categories',
    label: 'Categories',
    Icon: Tags,
    Content: CategoriesConsole,
  },
];
