export { ImagePicker } from './ImagePicker.tsx';
export { PicturesButton } from './PicturesButton.tsx';
export { useIsUploading, type UploadedImage } from './upload.ts';
