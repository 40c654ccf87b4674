// Made-up teams. No real team's name stands beside a simulated score.
import type { Sport } from '../../../shared/markets/sports.ts';

interface DemoLeague {
  kickoffHours: number[];
  /** What a team may score in one period. */
  scoring: number[];
  /** Each team's abbreviation, name and colour. */
  teams: [string, string, string][];
}

const FOOTBALL_SCORING = [0, 0, 3, 3, 7, 7, 10, 14];

export const DEMO_LEAGUES: Record<Sport, DemoLeague> = {
  NFL: {
    kickoffHours: [1, 18, 21],
    scoring: FOOTBALL_SCORING,
    teams: [
      ['HBR', 'Harbor Gulls', '#0b6e99'],
      ['IRN', 'Ironvale Smiths', '#475569'],
      ['MSA', 'Red Mesa Coyotes', '#c2410c'],
      ['NRP', 'Northport Whalers', '#1e3a8a'],
      ['CDR', 'Cedar Bay Otters', '#166534'],
      ['SLT', 'Saltmarsh Herons', '#0f766e'],
      ['GRN', 'Granite Peak Yetis', '#6d28d9'],
      ['DLT', 'Delta Pilots', '#b91c1c'],
      ['PRA', 'Prairie Cyclones', '#a16207'],
      ['CPR', 'Copperton Miners', '#9a3412'],
    ],
  },
  'College Football': {
    kickoffHours: [17, 23],
    scoring: FOOTBALL_SCORING,
    teams: [
      ['ALD', 'Alder State Foxes', '#ea580c'],
      ['BRK', 'Brookmere Owls', '#4338ca'],
      ['FRN', 'Fernhill Stags', '#15803d'],
      ['LKT', 'Lakeshore Tech Loons', '#0369a1'],
      ['OAKH', 'Oakhollow Badgers', '#7f1d1d'],
      ['WMR', 'Westmoor Ravens', '#581c87'],
      ['THN', 'Thornbury Hornets', '#ca8a04'],
      ['SND', 'Sundown A&M Mustangs', '#be123c'],
    ],
  },
  NBA: {
    kickoffHours: [2],
    scoring: [21, 24, 26, 27, 29, 31, 34],
    teams: [
      ['EMB', 'Emberton Comets', '#dc2626'],
      ['VLT', 'Voltaire City Sparks', '#d97706'],
      ['MRN', 'Marina Stingrays', '#0891b2'],
      ['SKY', 'Skyline Kestrels', '#7c3aed'],
    ],
  },
  NHL: {
    kickoffHours: [0],
    scoring: [0, 0, 1, 1, 1, 2],
    teams: [
      ['FRS', 'Frostholm Narwhals', '#1d4ed8'],
      ['TMB', 'Timberline Moose', '#14532d'],
      ['AUR', 'Aurora Bay Lynx', '#a21caf'],
      ['GLC', 'Glacier Falls Rams', '#0e7490'],
    ],
  },
  MLB: {
    kickoffHours: [20],
    scoring: [0, 0, 0, 0, 0, 1, 1, 2],
    teams: [
      ['MIL', 'Millbrook Larks', '#1e40af'],
      ['ORC', 'Orchard Hill Pickers', '#b91c1c'],
      ['CNL', 'Canal Town Bargemen', '#115e59'],
      ['DUN', 'Dune Point Pelicans', '#b45309'],
    ],
  },
  'Premier League': {
    kickoffHours: [12, 15],
    scoring: [0, 0, 0, 1, 1, 2],
    teams: [
      ['ASH', 'Ashcombe Rovers', '#be123c'],
      ['KNG', 'Kingsmere Town', '#1d4ed8'],
      ['WIC', 'Wickhollow Athletic', '#047857'],
      ['STN', 'Stonebarrow United', '#7e22ce'],
      ['FEN', 'Fenmouth Albion', '#0284c7'],
      ['HAR', 'Harrowmoor City', '#c2410c'],
    ],
  },
};
