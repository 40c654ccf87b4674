export { CancelStopButton, StopButton } from './buttons.tsx';
export { StopLine, StopName } from './StopLine.tsx';
export { useStopSheet } from './useStopSheet.tsx';
