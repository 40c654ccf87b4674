export { hasFormat, type ImageFormat } from './formats.ts';
export {
  claimUploads,
  deleteImage,
  disownUploads,
  readImage,
  removeUnusedUploads,
  storeDrawing,
  storeImage,
  storeUpload,
} from './store.ts';
