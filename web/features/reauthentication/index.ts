export { ReauthenticationForm } from './ReauthenticationForm.tsx';
