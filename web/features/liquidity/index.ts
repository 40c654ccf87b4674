export { LiquidityPanel } from './LiquidityPanel.tsx';
