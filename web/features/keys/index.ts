export { KeySettings } from './KeySettings.tsx';
