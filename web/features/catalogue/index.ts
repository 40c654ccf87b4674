export { CategoriesConsole, ImportConsole } from './lazy.ts';
export { MarketCuration } from './MarketCuration.tsx';
export { TagLinks } from './TagLinks.tsx';
