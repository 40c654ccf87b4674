export { SharedCardPage } from './lazy.ts';
export { ShareMarketButton, SharePositionButton } from './ShareButtons.tsx';
