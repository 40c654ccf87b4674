export { UpdateOffer } from './UpdateOffer.tsx';
