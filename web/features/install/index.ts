export { BackButton } from './BackButton.tsx';
export { useInstall } from './install.ts';
export { InstallOffer } from './InstallOffer.tsx';
