export {
  changeLook,
  readLogo,
  readLook,
  readLookOrLast,
  readVenueName,
  type Logo,
} from './look.ts';
