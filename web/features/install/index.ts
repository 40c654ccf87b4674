export { BackButton } from './BackButton.tsx';
export { listenForInstallPrompt, useInstall } from './install.ts';
export { InstallOffer } from './InstallOffer.tsx';
