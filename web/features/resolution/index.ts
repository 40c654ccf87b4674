export { RulingDialog } from './dialogs.ts';
