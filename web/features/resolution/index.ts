export { ProposeButton, RulingButton } from './buttons.tsx';
export { Changes } from './Changes.tsx';
export { OperatorNotices } from './OperatorNotices.tsx';
export { ProposalNotice } from './ProposalNotice.tsx';
export { ProposalSummary } from './ProposalSummary.tsx';
export { ResolutionPanel } from './ResolutionPanel.tsx';
export { ResolutionRules } from './ResolutionRules.tsx';
export { finalVerdict } from './verdict.ts';
