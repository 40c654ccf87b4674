export { CategoriesConsole, ImportConsole } from './lazy.ts';
export { MarketCuration } from './MarketCuration.tsx';
export { ReasonField } from './ReasonField.tsx';
export { TagLinks } from './TagLinks.tsx';
