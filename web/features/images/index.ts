export { ImagePicker } from './ImagePicker.tsx';
export type { UploadedImage } from './upload.ts';
