export { notify, type NewNotice } from './notify.ts';
