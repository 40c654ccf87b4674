export { PriceStrip } from './lazy.tsx';
export { PricePanel } from './PricePanel.tsx';
export { PriceEvidence } from './SourceFigures.tsx';
