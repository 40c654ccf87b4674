export { acceptProposal } from './acceptances.ts';
export { proposeAsCreator } from './commands.ts';
export { verdictOn } from './creator-record.ts';
export { presentDisputes } from './disputes.ts';
export { resolutionFeature } from './feature.ts';
export { disputes } from './tables.ts';
